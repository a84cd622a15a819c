# shellcheck shell=sh disable=SC2154,SC3013,SC3067 # The reader sets gyre_home. Every sh in use has -nt, -ef and -O.
# Starts Gyre on its own runtime. Read by a shell whose process then becomes the JVM.
# A warm start runs one other program from here: each costs a millisecond.

launch() {
  case ${1-}:${2-}:${3+more} in
    exec:--:more) shift 2 && exec_command "$@" ;;
    exec::* | exec:-*) ;;
    exec:*) shift && exec_command "$@" ;;
  esac

  # As in Node, a closed standard stream becomes /dev/null. Otherwise the JVM's next file would take its place.
  true 3>&2 || exec 2>/dev/null
  { true 3<&0; } 2>/dev/null || exec </dev/null
  { true 3>&1; } 2>/dev/null || exec >/dev/null

  save_environment
  unset GYRE_DIRECTORY_DESCRIPTOR GYRE_CACHE GYRE_MISSING_CACHE GYRE_MISSING_ENGINE
  [ "$PWD" -ef . ] || leave_nameless_directory
  expect_engine "$@"
  choose_cache
  start_java "$@"
}

# The command takes this process's place, so its signals and exit code need no JVM to pass them on.
exec_command() {
  case $gyre_home in
    *:*) echo "gyre: $gyre_home cannot go on PATH, since it has a colon in it." >&2 && exit 9 ;;
  esac
  export PATH="$gyre_home/libexec:$PATH"
  command -v -- "$1" >/dev/null || { echo "gyre: $1: command not found" >&2 && exit 127; }
  exec "$@"
}

# A shell drops some variables and sets others, so Gyre is handed the ones that the kernel gave this process.
save_environment() {
  unset GYRE_ENVIRONMENT GYRE_ENVIRONMENT_FILE
  { GYRE_ENVIRONMENT=$(PATH=/usr/bin:/bin:$PATH LC_ALL=C base64); } 2>/dev/null </proc/self/environ ||
    GYRE_ENVIRONMENT=$(/usr/bin/env -0 | PATH=/usr/bin:/bin:$PATH base64) || exit
  # Linux takes no variable above 128 KB.
  if [ ${#GYRE_ENVIRONMENT} -lt 100000 ]; then
    export GYRE_ENVIRONMENT
  else
    GYRE_ENVIRONMENT_FILE=$(PATH=/usr/bin:/bin:$PATH mktemp) || exit
    printf %s "$GYRE_ENVIRONMENT" >"$GYRE_ENVIRONMENT_FILE" || exit
    export GYRE_ENVIRONMENT_FILE
  fi
}

# The JVM does not start in a directory that has been deleted. Gyre goes back there through a spare descriptor.
leave_nameless_directory() {
  for descriptor in 9 8 7 6 5 4 3; do
    if [ ! -e /proc/self/fd/$descriptor ] && [ -r . ]; then
      eval "exec $descriptor<."
      export GYRE_DIRECTORY_DESCRIPTOR=$descriptor
      cd / || exit
      return
    fi
  done
}

# The JVM is set up for the engine that the command will choose. A wrong guess costs only time.
expect_engine() {
  engine=graal
  [ -f "$gyre_home/v8/libgyre-v8.so" ] && [ "${GYRE_ENGINE-}" != graal ] || return 0
  case " $* " in
    *' --engine'[\ =]v8' '*) engine=v8 ;;
    *' --engine'[\ =]graal' '* | *' --profile'[\ =]node10' '* | ' compare '* | ' play '* | ' --version ') ;;
    *) engine=v8 ;;
  esac
}

# The start-up cache fits only these jars at this path. The build leaves one in the distribution; where that has been
# moved, each user's first run has another made in the background.
choose_cache() {
  cache_option=-Xshare:auto
  case ${XDG_CACHE_HOME-} in
    /*) user_cache=$XDG_CACHE_HOME ;;
    *) [ -O "${HOME-}" ] && user_cache=$HOME/.cache || user_cache= ;;
  esac
  code_folder=${user_cache:+$user_cache/gyre/code}
  [ ! -e "$code_folder" ] || [ -O "$code_folder" ] || code_folder=
  name_cache "$gyre_home/cache"
  if ! is_cache_intact; then
    [ -n "$user_cache" ] || return
    name_cache "$user_cache"
    # A cache is code, so another user's is not trusted.
    if ! is_cache_intact || [ ! -O "$cache" ]; then
      export GYRE_MISSING_CACHE="$cache_root" GYRE_MISSING_ENGINE="$engine"
      return
    fi
  fi
  cache_option=-XX:AOTCache=$cache
  export GYRE_CACHE="$cache"
}

name_cache() {
  read -r build_id <"$gyre_home/build-id"
  cache_root=$1
  cache=$cache_root/gyre$gyre_home/$build_id-$engine.aot
}

# A cache is given the time of the jar, so a later write to either shows. A checksum would cost 50 ms at each start.
is_cache_intact() {
  [ -s "$cache" ] && [ ! "$cache" -nt "$gyre_home/lib/gyre-cli.jar" ] && [ ! "$cache" -ot "$gyre_home/lib/gyre-cli.jar" ]
}

start_java() {
  # These are meant for the machine's Java programs.
  unset JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JDK_AOT_VM_OPTIONS _JAVA_LAUNCHER_DEBUG
  # The JVM reads arguments and file names as UTF-8 only in such a locale.
  export LC_ALL=C.UTF-8
  # The JVM suspends its threads with this signal rather than SIGUSR2, which belongs to the program.
  [ -d /proc/self ] && export _JAVA_SR_SIGNUM=60
  # Where Flight Recorder is available, the engine spends a twentieth of a second preparing for it.
  case "$* ${GYRE_JAVA_OPTIONS-}" in *--jfr* | *FlightRecord*) recorder=-XX:+FlightRecorder ;; *) recorder=-XX:-FlightRecorder ;; esac

  # shellcheck disable=SC2086 # GYRE_JAVA_OPTIONS is a list of words.
  set -- ${GYRE_JAVA_OPTIONS-} dev.gyre.cli.Main "$@"
  [ "$engine" = v8 ] || set -- --module-path "$gyre_home/jit" "$@"
  exec "$gyre_home/runtime/bin/java" "@$gyre_home/bin/jvm.options" "@$gyre_home/bin/$engine.options" "$cache_option" \
    $recorder -cp "$gyre_home/lib/gyre-cli.jar" "-Dpolyglot.engine.userResourceCache=$gyre_home/engine" \
    "-Dgyre.execPath=$gyre_home/bin/gyre" "-Dgyre.v8.home=$gyre_home/v8" "-Dgyre.codeFolder=$code_folder" "$@"
}
