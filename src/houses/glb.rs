//! Writes a building as binary glTF.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Value, json};

use super::{Building, Finish};

/// The triangles of one material.
#[derive(Default)]
struct Primitive {
    points: Vec<Vec3>,
    normals: Vec<Vec3>,
    indices: Vec<u32>,
}

impl Building {
    /// A `.glb` file of one mesh, with a material for each colour and finish. glTF's nodes cannot
    /// shear, so the instances are merged.
    pub fn to_glb(&self) -> Vec<u8> {
        let (mut bytes, mut views, mut accessors) = (Vec::<u8>::new(), Vec::new(), Vec::new());
        let mut store = |data: &[u8], target: u32, mut accessor: Value| {
            accessor["bufferView"] = views.len().into();
            views.push(json!({ "buffer": 0, "byteOffset": bytes.len(), "byteLength": data.len(), "target": target }));
            bytes.extend(data);
            accessors.push(accessor);
            accessors.len() - 1
        };
        let (mut materials, mut primitives) = (Vec::new(), Vec::new());
        for (material, Primitive { points, normals, indices }) in self.primitives() {
            let [least, most] = [Vec3::min, Vec3::max]
                .map(|pick| points.iter().copied().reduce(pick).unwrap_or_default().to_array());
            let vectors = json!({ "componentType": 5126, "type": "VEC3", "count": points.len() });
            let mut bounded = vectors.clone();
            (bounded["min"], bounded["max"]) = (json!(least), json!(most));
            primitives.push(json!({
                "attributes": {
                    "POSITION": store(bytemuck::cast_slice(&points), 34962, bounded),
                    "NORMAL": store(bytemuck::cast_slice(&normals), 34962, vectors),
                },
                "indices": store(bytemuck::cast_slice(&indices), 34963, json!({ "componentType": 5125, "type": "SCALAR", "count": indices.len() })),
                "material": materials.len(),
            }));
            materials.push(material);
        }
        let mut root = json!({ "asset": { "version": "2.0", "generator": "terrane" } });
        if !primitives.is_empty() {
            root = json!({
                "asset": root["asset"],
                "scene": 0,
                "scenes": [{ "nodes": [0] }],
                "nodes": [{ "name": "house", "mesh": 0 }],
                "meshes": [{ "primitives": primitives }],
                "materials": materials,
                "accessors": accessors,
                "bufferViews": views,
                "buffers": [{ "byteLength": bytes.len() }],
            });
        }
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb = gltf::Glb {
            header,
            json: root.to_string().into_bytes().into(),
            bin: (!bytes.is_empty()).then(|| bytes.into()),
        };
        glb.to_vec().expect("writing to memory cannot fail")
    }

    fn primitives(&self) -> impl Iterator<Item = (Value, Primitive)> {
        let mut all: BTreeMap<(u8, [u32; 3]), (Value, Primitive)> = BTreeMap::new();
        for (mesh, instance) in self.instances() {
            let key = (instance.finish as u8, instance.colour.to_array().map(f32::to_bits));
            let (_, Primitive { points, normals, indices }) = all.entry(key).or_insert_with(|| {
                (material(instance.finish, instance.colour), Primitive::default())
            });
            let (first, turn) =
                (points.len() as u32, instance.transform.matrix3.inverse().transpose());
            let order = if instance.is_mirrored() { [0, 2, 1] } else { [0, 1, 2] };
            points.extend(
                mesh.points.iter().map(|&point| instance.transform.transform_point3(point)),
            );
            normals
                .extend(mesh.normals.iter().map(|&normal| (turn * normal).normalize_or(Vec3::Y)));
            indices.extend(
                mesh.triangles
                    .iter()
                    .flat_map(|triangle| order.map(|corner| first + triangle[corner])),
            );
        }
        all.into_values()
    }
}

fn material(finish: Finish, colour: Vec3) -> Value {
    let (is_glass, colour) = (finish == Finish::Glass, colour.clamp(Vec3::ZERO, Vec3::ONE));
    json!({
        "name": format!("{finish:?}").to_lowercase(),
        "pbrMetallicRoughness": {
            "baseColorFactor": if is_glass { [0.1, 0.13, 0.16, 0.4] } else { colour.extend(1.0).to_array() },
            "metallicFactor": f32::from(finish == Finish::Metal),
            "roughnessFactor": if is_glass { 0.05 } else if finish == Finish::Metal { 0.4 } else { 0.9 },
        },
        "emissiveFactor": (colour * f32::from(finish == Finish::Glow)).to_array(),
        "alphaMode": if is_glass { "BLEND" } else { "OPAQUE" },
    })
}
