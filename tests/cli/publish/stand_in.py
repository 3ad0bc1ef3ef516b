#!/usr/bin/env python3
"""Plays butler, steamcmd or gh, by the name under which it is started.

It refuses what their documentation does not allow, and keeps what it is given in the folder that STORE names.
"""

import argparse
import os
import re
import shutil
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

STORE = Path(os.environ["STORE"])


def butler(words: list[str]) -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("command", choices=["push"])
    parser.add_argument("source", type=Path)
    parser.add_argument("target")
    parser.add_argument("--userversion", default="")
    given = parser.parse_args(words)
    target = re.fullmatch(r"[^:/]+/[^:/]+:([^:]+)", given.target)
    assert target, "the target must be user/game:channel"
    if os.environ.get("BUTLER_API_KEY", "good") != "good":
        sys.exit(f"itch.io API error (403): invalid key {os.environ['BUTLER_API_KEY']}")
    is_page = (given.source / "index.html").exists()
    actions = [] if is_page else tomllib.loads((given.source / ".itch.toml").read_text(encoding="utf-8"))["actions"]
    for action in actions:
        assert set(action) <= {"name", "path", "platform", "args", "sandbox", "console", "scope", "icon"}
        assert action["platform"] in ("windows", "osx", "linux")
        assert (given.source / action["path"]).exists()
    shutil.copytree(given.source, STORE / target[1])
    (STORE / f"{target[1]}.version").write_text(given.userversion)


def read_vdf(file: Path) -> dict[str, Any]:
    def block(tokens: Iterator[str]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key in iter(lambda: next(tokens, "}"), "}"):
            value = next(tokens)
            members[key.strip('"').lower()] = block(tokens) if value == "{" else value.strip('"')
        return members

    tokens = re.findall(r'"[^"]*"|\S', file.read_text(encoding="utf-8"))
    assert all(token in "{}" or len(token) > 1 for token in tokens), "a value is not quoted"
    return block(iter(tokens))


def steamcmd(words: list[str]) -> None:
    assert words[0::2] == ["+login", "+run_app_build", "+quit"]
    if words[1] != "builder":
        # It may end with status 0 all the same.
        print(f"Logging in user '{words[1]}' to Steam Public...FAILED (Invalid Password)")
        return
    script = Path(words[3])
    assert script.is_absolute(), "steamcmd starts a relative path at its own folder"
    app = read_vdf(script)["appbuild"]
    assert set(app) <= {"appid", "desc", "contentroot", "buildoutput", "preview", "setlive", "local", "depots"}
    assert app.get("setlive") != "default"
    (script.parent / app["buildoutput"] / f"app_build_{app['appid']}.log").write_text("")
    for depot_id, depot_script in app["depots"].items():
        depot = read_vdf(script.parent / depot_script)["depotbuild"]
        mapping = depot["filemapping"]
        assert (depot["depotid"], mapping["depotpath"], mapping["recursive"]) == (depot_id, ".", "1")
        source = script.parent / app["contentroot"] / mapping["localpath"]
        assert source.name == "*"
        shutil.copytree(source.parent, STORE / depot_id)
    with (STORE / "builds").open("a") as builds:
        print(app["appid"], app["desc"], app.get("setlive", "-"), file=builds)
    print(f"Successfully finished AppID {app['appid']} build (BuildID 77).")


def gh(words: list[str]) -> None:
    options: dict[str, list[str]]
    options = {"view": ["--json", "--jq"], "create": ["--title"], "download": ["--pattern", "--dir"], "upload": []}
    flags = {"create": ["--generate-notes", "--verify-tag", "--prerelease"], "upload": ["--clobber"]}
    group, verb, *rest = words
    assert group == "release"
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("tag")
    parser.add_argument("files", nargs="*", type=Path)
    for option in ["--repo", *options[verb]]:
        parser.add_argument(option)
    for flag in flags.get(verb, []):
        parser.add_argument(flag, action="store_true")
    given = parser.parse_args(rest)
    release = STORE / given.tag
    if verb == "create":
        release.mkdir(parents=True)
    if not release.is_dir():
        sys.exit("release not found")
    if verb == "view":
        assert (given.json, given.jq) == ("assets", ".assets[].name")
        print(*(asset.name for asset in release.iterdir()), sep="\n")
    if verb == "download":
        assert not (Path(given.dir) / given.pattern).exists(), "it would need --clobber"
        shutil.copy(release / given.pattern, given.dir)
    for file in given.files:
        asset = release / re.sub(r"[^A-Za-z0-9_+@-]+", ".", file.name).strip(".")
        assert "#" not in str(file) and (not asset.exists() or given.clobber)
        shutil.copy(file, asset)


if __name__ == "__main__":
    {"butler": butler, "steamcmd": steamcmd, "gh": gh}[Path(sys.argv[0]).name](sys.argv[1:])
