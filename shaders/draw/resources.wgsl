// All that the drawing stages read and write. Rust binds each by its name, and declares the
// uniforms: see `render/resources.rs`.

override AIR: bool;
override SEA: bool;
override UNDERWATER: bool;
override CLOUDS: bool;
override RINGS: bool;
override SHADOWS: bool;
override MATERIALS: bool;
override PLANTS: bool;
override HOUSES: bool;
override STARS: bool;
override HISTORY: bool;
override UNLIT: bool;
// Whether the quality is high.
override FINE: bool;
// Whether the host maps tones itself, and whether its target takes linear light.
override HDR: bool;
override LINEAR: bool;

@group(0) @binding(0) var clamped: sampler;
@group(0) @binding(1) var repeated: sampler;
@group(0) @binding(2) var compared: sampler_comparison;

// The tiles. See `tiles/atlas.rs`.
@group(0) @binding(3) var heights: texture_2d<f32>;
@group(0) @binding(4) var looks: texture_2d_array<f32>;
@group(0) @binding(5) var reliefs: texture_2d<f32>;

// What is generated at start-up. See `art/`.
@group(0) @binding(6) var details: texture_2d_array<f32>;
@group(0) @binding(7) var foliage: texture_2d_array<f32>;
@group(0) @binding(8) var vapour: texture_3d<f32>;

// One body's sky.
@group(0) @binding(9) var transmittances: texture_2d<f32>;
@group(0) @binding(10) var scatterings: texture_2d<f32>;
@group(0) @binding(11) var irradiances: texture_2d<f32>;
@group(0) @binding(12) var aerial_even: texture_3d<f32>;
@group(0) @binding(13) var aerial_haze: texture_3d<f32>;
@group(0) @binding(14) var weather: texture_cube<f32>;
@group(0) @binding(15) var new_table: texture_storage_2d<rgba16float, write>;
@group(0) @binding(16) var new_aerial_even: texture_storage_3d<rgba16float, write>;
@group(0) @binding(17) var new_aerial_haze: texture_storage_3d<rgba16float, write>;
@group(0) @binding(18) var new_weather: texture_storage_2d_array<rgba8unorm, write>;

// One view's targets. See `render/targets.rs`.
@group(0) @binding(19) var albedos: texture_2d<f32>;
@group(0) @binding(20) var normals: texture_2d<f32>;
@group(0) @binding(21) var finishes: texture_2d<f32>;
@group(0) @binding(22) var depths: texture_depth_2d;
@group(0) @binding(23) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(24) var cloud_lights: texture_2d<f32>;
@group(0) @binding(25) var backdrop: texture_2d<f32>;
@group(0) @binding(26) var backdrop_distances: texture_2d<f32>;
@group(0) @binding(27) var lights: texture_2d<f32>;
@group(0) @binding(28) var distances: texture_2d<f32>;
@group(0) @binding(29) var exposure: texture_2d<f32>;
@group(0) @binding(30) var new_exposure: texture_storage_2d<rgba32float, write>;
@group(0) @binding(31) var picture: texture_2d<f32>;

// The placing of plants.
@group(0) @binding(32) var<storage> plots: array<Plot>;
@group(0) @binding(33) var<storage> plot_tiles: array<Tile>;
@group(0) @binding(34) var<storage, read_write> placed: array<Instance>;
@group(0) @binding(35) var<storage, read_write> draws: array<Draw>;

// The houses that are in range. See `render/houses/`.
@group(0) @binding(36) var<storage> pieces: array<Piece>;
@group(0) @binding(37) var<storage> models: array<Model>;
@group(0) @binding(38) var<storage> rooms: array<array<vec4f, 8>>;
@group(0) @binding(39) var<storage, read_write> shown: array<Shown>;
