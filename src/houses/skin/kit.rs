//! Reads an artist's meshes from glTF.

use std::path::Path;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3};
use gltf::buffer::Data;

use super::read::Reader;
use crate::document::{Node, read_bytes, read_text, suggestion};
use crate::houses::Mesh;

const MOST_TRIANGLES: usize = 200_000;
const MOST_NODES: usize = 10_000;

/// The triangles of one material.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub mesh: usize,
    /// From the unit cube that its mesh has been fitted to.
    pub transform: Affine3A,
    pub colour: Vec3,
}

impl Reader<'_> {
    /// The pieces that a `<Mesh>` names. Each is read once.
    pub fn kit(&mut self, node: Node<'_>) -> Vec<Piece> {
        let name = node.optional::<String>("node");
        let Some(file) = node.required::<String>("file") else { return Vec::new() };
        let key = (self.folder.join(file.replace('\\', "/")), name);
        if !self.kits.contains_key(&key) {
            self.skin.sources.push(key.0.clone());
            let read = read(&key.0, key.1.as_deref()).map_err(|why| {
                node.error_at("file", format!("cannot use {}: {why}", key.0.display()))
            });
            let pieces = read.unwrap_or_default().into_iter().map(|(mesh, transform, colour)| {
                self.skin.meshes.push(Arc::new(mesh));
                Piece { mesh: self.skin.meshes.len() - 1, transform, colour }
            });
            self.kits.insert(key.clone(), pieces.collect());
        }
        self.kits[&key].clone()
    }
}

type Fault = Box<dyn std::error::Error>;

/// A named node is taken about its own origin, since a kit's pieces are laid out side by side.
fn read(path: &Path, name: Option<&str>) -> Result<Vec<(Mesh, Affine3A, Vec3)>, Fault> {
    let mut bytes = read_bytes(path)?;
    if !bytes.starts_with(b"glTF") {
        bytes = read_text(path)?.into_bytes();
    }
    let gltf::Gltf { document, mut blob } = gltf::Gltf::from_slice_without_validation(&bytes)?;
    let document = validated(document.into_json())?;
    let buffers = document.buffers().map(|buffer| buffer_of(&buffer, path, &mut blob));
    let buffers: Vec<Data> = buffers.collect::<Result<_, _>>()?;
    let local = |node: &gltf::Node<'_>| Mat4::from_cols_array_2d(&node.transform().matrix());
    let mut waiting: Vec<(gltf::Node<'_>, Mat4)> = match name {
        Some(name) => {
            let names: Vec<&str> = document.nodes().filter_map(|node| node.name()).collect();
            let node = document.nodes().find(|node| {
                node.name().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
            });
            let node = node.ok_or_else(|| {
                format!("it has no node `{name}`{}", suggestion(name, names.iter().copied()))
            })?;
            vec![(node.clone(), Mat4::from_translation(-local(&node).w_axis.truncate()))]
        }
        None => document
            .default_scene()
            .or(document.scenes().next())
            .iter()
            .flat_map(gltf::Scene::nodes)
            .map(|node| (node, Mat4::IDENTITY))
            .collect(),
    };
    let (mut pieces, mut visited, mut triangles) = (Vec::new(), 0, 0);
    while let Some((node, outer)) = waiting.pop() {
        let place = outer * local(&node);
        waiting.extend(node.children().map(|child| (child, place)));
        for primitive in node
            .mesh()
            .iter()
            .flat_map(gltf::Mesh::primitives)
            .filter(|primitive| primitive.mode() == gltf::mesh::Mode::Triangles)
        {
            let mut mesh = triangles_of(&primitive, &buffers)?;
            mesh.name = node.name().unwrap_or("mesh").to_owned();
            triangles += mesh.triangles.len();
            let (fit, colour) = (
                fit_to_cube(&mut mesh),
                primitive.material().pbr_metallic_roughness().base_color_factor(),
            );
            pieces.push((mesh, Affine3A::from_mat4(place) * fit, Vec3::from_slice(&colour)));
        }
        visited += 1;
        if visited > MOST_NODES || triangles > MOST_TRIANGLES {
            return Err(format!(
                "it has more than the limit of {MOST_NODES} nodes or {MOST_TRIANGLES} triangles"
            )
            .into());
        }
    }
    if pieces.is_empty() { Err("it has no triangles there".into()) } else { Ok(pieces) }
}

/// The glTF crate's own reading of files has no limit, and panics at some names.
fn buffer_of(
    buffer: &gltf::Buffer<'_>,
    kit: &Path,
    blob: &mut Option<Vec<u8>>,
) -> Result<Data, Fault> {
    match buffer.source() {
        gltf::buffer::Source::Uri(uri) if !uri.starts_with("data:") => {
            let name = urlencoding::decode(uri).map_err(|_| format!("`{uri}` is not UTF-8"))?;
            let bytes = read_bytes(&kit.with_file_name(name.replace('\\', "/")));
            Ok(Data(bytes.map_err(|why| format!("cannot read its buffer {name}: {why}"))?))
        }
        within => Ok(Data::from_source_and_blob(within, None, blob)?),
    }
}

/// The glTF crate's own validation panics at an accessor that is not there.
fn validated(root: gltf::json::Root) -> Result<gltf::Document, Fault> {
    let mut used = root
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|primitive| primitive.attributes.values());
    if used.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err("a mesh names an accessor that is not there".into());
    }
    Ok(gltf::Document::from_json(root)?)
}

fn triangles_of(primitive: &gltf::Primitive<'_>, buffers: &[Data]) -> Result<Mesh, Fault> {
    use gltf::accessor::{DataType, Dimensions};
    // The glTF crate trusts these, and panics where they are wrong.
    let is_sound = |accessor: &gltf::Accessor<'_>| {
        (1..=3 * MOST_TRIANGLES).contains(&accessor.count())
            && accessor.sparse().is_none()
            && accessor.view().is_some_and(|view| {
                view.stride().is_none_or(|stride| stride >= accessor.size())
                    && view.offset().max(view.length()).max(accessor.offset()) < 1 << 40
            })
    };
    let vectors =
        [gltf::Semantic::Positions, gltf::Semantic::Normals].map(|kind| primitive.get(&kind));
    let is_vector = |accessor: &gltf::Accessor<'_>| {
        (accessor.data_type(), accessor.dimensions()) == (DataType::F32, Dimensions::Vec3)
    };
    let is_index = |accessor: &gltf::Accessor<'_>| {
        matches!(
            (accessor.data_type(), accessor.dimensions()),
            (DataType::U8 | DataType::U16 | DataType::U32, Dimensions::Scalar)
        )
    };
    if !vectors.iter().flatten().all(|it| is_sound(it) && is_vector(it))
        || !primitive.indices().iter().all(|it| is_sound(it) && is_index(it))
    {
        return Err(format!(
            "a mesh must have plain, uncompressed vertices, and at most {MOST_TRIANGLES} triangles"
        )
        .into());
    }
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
    let points: Vec<Vec3> =
        reader.read_positions().ok_or("a mesh has no positions")?.map(Vec3::from).collect();
    let indices: Vec<u32> = match primitive.indices() {
        Some(_) => {
            reader.read_indices().ok_or("a mesh's indices are cut short")?.into_u32().collect()
        }
        None => (0..points.len() as u32).collect(),
    };
    if indices.len() < 3
        || indices.iter().any(|&index| index as usize >= points.len())
        || !points.iter().all(|point| point.is_finite())
    {
        return Err("a mesh has a vertex that is missing or not finite".into());
    }
    let triangles = indices.as_chunks().0.to_vec();
    if let Some(normals) = reader.read_normals().filter(|normals| normals.len() == points.len()) {
        return Ok(Mesh {
            normals: normals.map(Vec3::from).collect(),
            points,
            triangles,
            ..Mesh::default()
        });
    }
    // With no normals, glTF asks for flat faces.
    let faces = triangles.iter().map(|triangle| triangle.map(|index| points[index as usize]));
    Ok(faces.fold(Mesh::default(), |mesh, face| mesh.with_face(&face)))
}

/// Returns the way back.
fn fit_to_cube(mesh: &mut Mesh) -> Affine3A {
    let [least, most] = [Vec3::min, Vec3::max]
        .map(|pick| mesh.points.iter().copied().reduce(pick).unwrap_or_default());
    let (middle, size) = (least.midpoint(most), (most - least).max(Vec3::splat(1e-3)));
    mesh.points.iter_mut().for_each(|point| *point = (*point - middle) / size);
    mesh.normals.iter_mut().for_each(|normal| *normal = (*normal * size).normalize_or(Vec3::Y));
    Affine3A::from_translation(middle) * Affine3A::from_scale(size)
}
