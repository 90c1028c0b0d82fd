//! Writes binary glTF, with its vertices waiting in a store that may be a file.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, Write};

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::houses::{Building, Finish};

/// The triangles of one material.
#[derive(Default)]
pub(super) struct Primitive {
    pub points: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// Linear. There may be none.
    pub colours: Vec<Vec3>,
    pub indices: Vec<u32>,
}

pub(super) struct Glb<S> {
    store: S,
    length: u64,
    /// The root's arrays, by name.
    arrays: BTreeMap<&'static str, Vec<Value>>,
}

impl<S: Read + Write + Seek> Glb<S> {
    pub fn new(store: S) -> Self {
        Self { store, length: 0, arrays: BTreeMap::new() }
    }

    fn push(&mut self, array: &'static str, item: Value) -> usize {
        let items = self.arrays.entry(array).or_default();
        items.push(item);
        items.len() - 1
    }

    fn store(&mut self, bytes: &[u8], target: u32, mut accessor: Value) -> io::Result<usize> {
        accessor["bufferView"] = self.push("bufferViews", json!({ "buffer": 0, "byteOffset": self.length, "byteLength": bytes.len(), "target": target })).into();
        self.length += bytes.len() as u64;
        fitting(self.length)?;
        self.store.write_all(bytes)?;
        Ok(self.push("accessors", accessor))
    }

    /// Adds a node with one mesh. Each primitive comes with its material.
    pub fn add(
        &mut self,
        name: &str,
        (position, rotation): (Vec3, Quat),
        primitives: impl IntoIterator<Item = (Value, Primitive)>,
    ) -> io::Result<()> {
        let mut described = Vec::new();
        for (material, Primitive { points, normals, colours, indices }) in primitives {
            let mut attributes = json!({});
            for (name, vectors) in
                [("POSITION", &points), ("NORMAL", &normals), ("COLOR_0", &colours)]
                    .into_iter()
                    .filter(|(_, vectors)| !vectors.is_empty())
            {
                let [least, most] = [Vec3::min, Vec3::max].map(|pick| {
                    vectors.iter().copied().reduce(pick).unwrap_or_default().to_array()
                });
                let accessor = json!({ "componentType": 5126, "type": "VEC3", "count": vectors.len(), "min": least, "max": most });
                attributes[name] =
                    self.store(bytemuck::cast_slice(vectors), 34962, accessor)?.into();
            }
            let indices = self.store(
                bytemuck::cast_slice(&indices),
                34963,
                json!({ "componentType": 5125, "type": "SCALAR", "count": indices.len() }),
            )?;
            let known = self
                .arrays
                .get("materials")
                .and_then(|known| known.iter().position(|other| *other == material));
            described.push(json!({ "attributes": attributes, "indices": indices, "material": known.unwrap_or_else(|| self.push("materials", material)) }));
        }
        if !described.is_empty() {
            let mesh = self.push("meshes", json!({ "primitives": described }));
            self.push("nodes", json!({ "name": name, "mesh": mesh, "translation": position.to_array(), "rotation": rotation.normalize().to_array() }));
        }
        Ok(())
    }

    pub fn finish(mut self, output: &mut impl Write) -> io::Result<()> {
        let mut root = json!({ "asset": { "version": "2.0", "generator": "terrane" } });
        if let Some(count) = self.arrays.get("nodes").map(Vec::len) {
            self.push("scenes", json!({ "nodes": (0..count).collect::<Vec<_>>() }));
            self.push("buffers", json!({ "byteLength": self.length }));
            root["scene"] = 0.into();
        }
        self.arrays.into_iter().for_each(|(name, items)| root[name] = items.into());
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let chunk_header =
            |length: u64, kind: &[u8; 4]| fitting(length).map(|length| [length, *kind].concat());
        let binary =
            if self.length > 0 { chunk_header(self.length, b"BIN\0")? } else { Vec::new() };
        let whole = fitting((20 + text.len() + binary.len()) as u64 + self.length)?;
        output.write_all(
            &[
                &b"glTF\x02\0\0\0"[..],
                &whole,
                &chunk_header(text.len() as u64, b"JSON")?,
                &text,
                &binary,
            ]
            .concat(),
        )?;
        self.store.rewind()?;
        io::copy(&mut self.store, output).map(drop)
    }
}

fn fitting(length: u64) -> io::Result<[u8; 4]> {
    u32::try_from(length)
        .map(u32::to_le_bytes)
        .map_err(|_| io::Error::other("a .glb file has a limit of 4 GiB"))
}

impl Building {
    /// A `.glb` file of one mesh, with a material for each colour and finish. glTF's nodes cannot
    /// shear, so the instances are merged.
    pub fn to_glb(&self) -> io::Result<Vec<u8>> {
        let (mut glb, mut bytes) = (Glb::new(Cursor::new(Vec::new())), Vec::new());
        glb.add("house", Default::default(), self.primitives())?;
        glb.finish(&mut bytes).map(|()| bytes)
    }

    pub(super) fn primitives(&self) -> impl Iterator<Item = (Value, Primitive)> + use<> {
        let mut all: BTreeMap<(u8, [u32; 3]), (Value, Primitive)> = BTreeMap::new();
        for (mesh, instance) in self.instances() {
            let key = (instance.finish as u8, instance.colour.to_array().map(f32::to_bits));
            let (_, Primitive { points, normals, indices, .. }) =
                all.entry(key).or_insert_with(|| {
                    (material(instance.finish, instance.colour), Primitive::default())
                });
            let (first, turn) =
                (points.len() as u32, instance.transform.matrix3.inverse().transpose());
            points.extend(
                mesh.points.iter().map(|&point| instance.transform.transform_point3(point)),
            );
            normals
                .extend(mesh.normals.iter().map(|&normal| (turn * normal).normalize_or(Vec3::Y)));
            indices.extend(mesh.wound(instance.is_mirrored()).flatten().map(|index| first + index));
        }
        all.into_values()
    }
}

pub(super) fn material(finish: Finish, colour: Vec3) -> Value {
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
