@group(1) @binding(0) var<uniform> table: array<vec4u, 4096>;

fn table_row(row: u32) -> vec4u {
    return table[row];
}
