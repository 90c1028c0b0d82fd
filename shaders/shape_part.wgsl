@compute @workgroup_size(64)
fn shape_tiles_PART(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    begin(group.y, id.x);
    shape_PART(offset_of(jobs[group.y], id.x));
}
