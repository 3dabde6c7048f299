#!/bin/sh
# Usage: fetch-redis.sh FOLDER
# Unless a Redis is on the PATH, puts Debian's or conda-forge's at FOLDER/bin/redis-server, without root.
# It never fails: the service also runs without one.

has() { command -v "$1" >/dev/null 2>&1; }
works() { "$folder/bin/redis-server" --version >/dev/null 2>&1; }

from_apt() (
    set -e
    has apt-get
    mkdir -p "$folder/apt/lists/partial" "$folder/apt/archives/partial" "$folder/bin"
    cd "$folder/apt"
    # Lists of our own, since the system's may be empty or stale and only root can refresh them. The system's
    # hooks expect root too.
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >apt.conf
    apt() { apt-get -c apt.conf -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Debug::NoLocking=1 "$@"; }
    apt update || true
    # redis-tools holds the binary. The dry run names the libraries that this machine lacks.
    missing=$(apt install --simulate --no-install-recommends redis-tools | awk '$1 == "Inst" {print $2}')
    # shellcheck disable=SC2086
    apt download redis-tools $missing
    for package in ./*.deb; do dpkg -x "$package" "$folder/root"; done
    # One binary serves as several programs, and goes by the name that it is called by.
    ln -sf redis-check-rdb "$folder/root/usr/bin/redis-server"
    for name in redis-server redis-cli; do
        cat >"$folder/bin/$name" <<WRAPPER
#!/bin/sh
root=\${0%/*}/../root
for libraries in "\$root"/usr/lib/*-linux-* "\$root"/lib/*-linux-*; do
    LD_LIBRARY_PATH=\$libraries\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH}
done
export LD_LIBRARY_PATH
exec "\$root/usr/bin/$name" "\$@"
WRAPPER
        chmod +x "$folder/bin/$name"
    done
    rm -rf "$folder/apt"
)

from_conda() {
    for conda in micromamba mamba conda; do
        has "$conda" && "$conda" create --yes --prefix "$folder" --override-channels -c conda-forge redis-server && return
    done
}

case ${1:?usage: fetch-redis.sh FOLDER} in
    /*) folder=$1 ;;
    *) folder=$PWD/$1 ;;
esac
if has redis-server || has valkey-server || works; then exit 0; fi

# A failure is remembered, so that a machine without a network does not wait for it on every run.
log=$folder.log
if [ ! -e "$folder.failed" ]; then
    echo "No Redis on the PATH. Fetching one into $1."
    mkdir -p "$(dirname "$folder")"
    : >"$log"
    for source in from_apt from_conda; do
        rm -rf "$folder"
        $source >>"$log" 2>&1
        if works; then exit 0; fi
    done
    rm -rf "$folder"
    : >"$folder.failed"
fi
echo "Could not fetch Redis (see $1.log; delete $1.failed to try again). Going on without sessions."
echo "For them, install redis-server or valkey-server, or set REFEREE_REDIS_URL."
