# Sourced by the other scripts. Installs what a fresh Debian or Ubuntu machine lacks.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

need_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing system packages: ${missing[*]}" >&2
    local root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || root=(sudo "${root[@]}")
    "${root[@]}" apt-get update -qq >&2
    "${root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_rust() {
    need_packages gcc libc6-dev
    PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
    command -v cargo >/dev/null && return 0
    need_packages curl ca-certificates
    echo "Installing Rust with rustup" >&2
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
}

# Mesa's drivers include lavapipe, which needs no GPU.
need_vulkan() {
    need_packages libvulkan1
    compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null || compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null ||
        need_packages mesa-vulkan-drivers
    # Without this, Mesa prints an error for each look at a Wayland display that is not there.
    export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}"
}

need_window_libraries() {
    need_packages libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
}
