// Older software drivers take very long to compile many reads of a storage buffer.
@group(1) @binding(0) var table: texture_2d<u32>;

fn table_row(row: u32) -> vec4u {
    return textureLoad(table, vec2u(row % 4096u, row / 4096u), 0);
}
