@compute @workgroup_size(64)
fn finish_tiles_PART(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    if id.x < SHADED {
        let ground = begin_shaped(group.y, id.x);
        finish_PART(ground.offset, jobs[group.y].base + ground.height, ground.slope);
    }
}
