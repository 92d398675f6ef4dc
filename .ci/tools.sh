# shellcheck shell=bash
# Sourced by the checks. It gives each a $scratch folder that is removed when it ends.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# need PROGRAM PACKAGE...: installs the Debian packages unless the program is there.
need() {
  command -v "$1" >/dev/null && return
  local as_root=()
  [[ $EUID == 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${@:2}"
}

# first_block LANGUAGE FILE: prints a Markdown file's first code block in that language.
first_block() {
  awk -v fence="\`\`\`$1" '
    inside && $0 == "```" { exit }
    inside { print }
    $0 == fence { inside = 1 }
    END { exit !inside }' "$2"
}
