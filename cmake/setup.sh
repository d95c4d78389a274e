# shellcheck shell=bash
# What ./dev and .ci/run share. Both source it from the top of the repository.

# Prints the packages under the given headings of packages.txt.
listed_packages() {
    awk -v wanted=" $* " '
        { sub(/\r$/, ""); sub(/#.*/, "") }
        /^\[/ { gsub(/[][ ]/, ""); heading = $0; next }
        NF && index(wanted, " " heading " ") { print $1 }' packages.txt
}

# Installs those of the packages under the given headings that are missing.
install_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here: install your system's equivalents of packages.txt yourself." >&2
        return
    fi
    for package in $(listed_packages "$@"); do
        if [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$package" 2>/dev/null) != *[ih]i* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    # One unreachable source of the user's own need not stop us; if it matters, the install says so.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Prints how many jobs to run at once: JOBS, or one for each core that has 1.5 GiB of memory to go with it.
job_count() {
    local cores by_memory
    cores=$(nproc)
    by_memory=$(awk '/^MemAvailable:/ { print int($2 / 1572864) }' /proc/meminfo)
    echo "${JOBS:-$((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))}"
}

# Configures a preset, and builds the given targets or else all of them.
build_preset() {
    local preset=$1
    shift
    cmake --preset "$preset" --log-level=WARNING
    cmake --build --preset "$preset" --parallel "$(job_count)" --target "${@:-all}"
}

# Runs a preset's tests. The remaining arguments go to ctest.
test_preset() {
    ctest --parallel "$(job_count)" --preset "$@"
}

# Builds what `cmake --install` installs, with a preset.
build_product() {
    build_preset "$1" diorama diorama-imgui diorama-editor diorama_cli
}

# Makes the Debian package in build/package.
build_deb() {
    build_product package
    rm -rf build/package
    cpack --config build/release/CPackConfig.cmake -B build/package
}
