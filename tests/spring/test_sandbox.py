"""A game's Lua is a stranger's program: what it cannot reach, and where it is stopped."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest
from lupa import lua51

import tdfkit
from tdfkit.game.spring import sandbox

POST = "gamedata/unitdefs_post.lua"
UNIT = {"units/a.fbi": "[UNITINFO]{objectname=a;maxdamage=5;}"}


@pytest.fixture
def evaluate(load):
    """What a script's body returns, as text."""

    def evaluate(body, files=()):
        script = f"UnitDefs.a.name = tostring((function() {body} end)())"
        game = load(UNIT | {POST: script} | dict(files))
        assert game.index.diagnostics == []
        return game.index.find("unit", "a").title

    return evaluate


@pytest.fixture
def stopped(load, monkeypatch):
    """The one fault of a script under these limits."""

    def stopped(script, files=(), **limits):
        monkeypatch.setattr(sandbox, "LIMITS", sandbox.LuaLimits(**limits))
        game = load(UNIT | {POST: script} | dict(files))
        (fault,) = game.index.diagnostics
        assert (fault.code, fault.severity) == ("lua-limit", "error")
        assert game.index.scripts.failed
        assert game.index.find("unit", "a").value("maxdamage") == 5
        return fault

    return stopped


def test_nothing_within_reach_leads_to_python_or_the_system(evaluate):
    """Walks every table that a script can get at, from every stack level and every function's globals."""
    body = """
        local seen, found = {}, {}
        local banned = {io=1, os=1, debug=1, package=1, python=1, require=1, dofile=1, loadfile=1, module=1,
                        newproxy=1, collectgarbage=1, dump=1, calls=1, host=1}
        local function walk(value)
          if type(value) == "userdata" then found[#found + 1] = "userdata" end
          if value == nil or seen[value] then return end
          seen[value] = true
          if type(value) == "function" then walk(getfenv(value)) end
          walk(getmetatable(value))
          if type(value) ~= "table" then return end
          for key, item in pairs(value) do
            if banned[key] and item ~= 1 then found[#found + 1] = key end
            walk(key) walk(item)
          end
        end
        for level = 0, 30 do walk(select(2, pcall(getfenv, level))) end
        for _, name in ipairs({"system", "parse_tdf", "parse_fbi", "parse_snd", "download_builds"}) do
          local module = VFS.Include("gamedata/" .. name .. ".lua")
          walk(module)
          for _, call in ipairs({module.Parse or module.Execute, module.ParseText}) do
            for _, wrong in ipairs({{}, 1, print, "\\255", coroutine.create(function() end)}) do
              walk({pcall(call, wrong)}) walk({xpcall(function() return call(wrong) end, walk)})
            end
          end
        end
        for _, call in pairs(VFS) do walk({pcall(call, "units/", {}, 1, {})}) end
        return #found == 0 and seen[string.rep] and "nothing" or table.concat(found, " ")
    """
    assert evaluate(body) == "nothing"


def test_only_the_mods_files_can_be_read(evaluate, tmp_path):
    (tmp_path / "beside.lua").write_text("return 1")
    body = f"""
        local reached = 0
        for _, path in ipairs({{"../beside.lua", "units/../../beside.lua", [[{tmp_path / "beside.lua"}]]}}) do
          for _, mode in ipairs({{VFS.RAW, VFS.RAW_FIRST, VFS.MOD}}) do
            if VFS.LoadFile(path, mode) or VFS.FileExists(path, mode) or pcall(VFS.Include, path, nil, mode)
               or TDFparser.Parse(path) then reached = reached + 1 end
          end
        end
        return reached .. " " .. tostring(VFS.DirList("../")) .. " " .. VFS.LoadFile("DATA\\\\Note.txt")
    """
    assert evaluate(body, {"data/note.txt": "own"}) == "0 nil own"


def test_the_process_gets_no_environment(load, monkeypatch):
    started = []
    start = subprocess.Popen
    monkeypatch.setenv("EXAMPLE_TOKEN", "made up")
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(k["env"]) or start(*a, **k))
    assert load(UNIT | {POST: ""}).index.scripts.ran
    assert [set(env) - {"SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} for env in started] == [set()]


def test_a_mod_without_lua_starts_no_process(load, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert load(UNIT | {"luarules/main.lua": "error()"}).index.find("unit", "a")
    assert load(UNIT | {POST: "error()"}, lua=False).index.find("unit", "a")


def test_bytecode_is_refused(evaluate, load):
    compiled = lua51.LuaRuntime(encoding=None).eval("string.dump(function() return {} end)")
    escaped = "".join(f"\\{byte:03}" for byte in compiled)
    body = f"""local code, sent = "{escaped}"
        local function reader() if not sent then sent = true return code end end
        return select(2, loadstring(code)) .. ", " .. select(2, load(reader)) .. ", " .. loadstring("return 1")()"""
    assert evaluate(body) == "compiled Lua is not run, compiled Lua is not run, 1"
    (fault,) = load({"units/a.lua": compiled}).index.diagnostics
    assert (fault.file, "compiled Lua is not run" in fault.message) == ("units/a.lua", True)


def test_an_endless_loop_is_stopped_at_its_line(stopped):
    fault = stopped("\n\nwhile true do pcall(function() while true do end end) end", seconds=0.3)
    assert (fault.file, fault.line, "0.3 s" in fault.message) == (POST, 3, True)


@pytest.mark.parametrize(
    "script",
    ["coroutine.wrap(function() while true do end end)()", "('a'):rep(200):find(('.-'):rep(20) .. 'b')"],
)
def test_what_the_interpreter_cannot_interrupt_is_killed(stopped, script):
    assert "ran for more than" in stopped(script, seconds=0.5, wall_seconds=0.7).message


def test_memory_is_limited(stopped, evaluate):
    fault = stopped("local t = {} for i = 1, 1e9 do t[i] = {} end", memory=2**24)
    assert (fault.file, "16 MiB" in fault.message) == (POST, True)
    assert evaluate("return #('x'):rep(2^21)") == str(2**21)


def test_output_is_limited(stopped):
    script = "local t = {} for depth = 1, 5 do local up = {} for i = 1, 99 do up[i] = t end t = up end UnitDefs.a.t = t"
    assert "more than 1 MiB" in stopped(script, output=2**20).message


def test_input_is_limited(stopped):
    files = {f"big/{number}.txt": b"x" * 2**20 for number in range(5)}
    assert "reads more" in stopped("VFS.LoadFile(VFS.DirList('big')[1])", files, memory=2**22).message


def test_cycles_and_endless_recursion_do_no_harm(evaluate, load):
    assert evaluate("local a = UnitDefs.a a.me = a a.all = {a, UnitDefs} return 1") == "1"
    (fault,) = load(UNIT | {POST: f"VFS.Include('{POST}')"}).index.diagnostics
    assert (fault.code, fault.file) == ("lua-error", POST)


def test_the_game_cannot_spoil_the_functions_that_report_on_it(evaluate):
    assert (
        evaluate("for name in pairs(string) do string[name] = nil end next, type, pairs = nil return 1")
        == "1"
    )


def test_every_run_gives_the_same(evaluate):
    body = """
        local objects, order = {}, {}
        for i = 1, 30 do objects[{i}], objects["k" .. i] = i, -i end
        for _, i in pairs(objects) do order[#order + 1] = i end
        for _, i in next, objects do order[#order + 1] = i end
        math.randomseed(#order)
        return table.concat(order, " ") .. math.random(1e6) .. math.random() .. tostring({}) .. tostring(print)
    """
    first = evaluate(body)
    assert (first.count(" "), first.endswith("<table><function>")) == (119, True)
    assert evaluate(body) == evaluate(body) == first


def test_it_starts_from_a_worker_process(write_mod):
    folder = write_mod({"units/a.lua": "return {a = {}}"})
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert [unit["id"] for unit in pool.submit(tdfkit.catalog, folder).result()["units"]] == ["a"]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for the executable is a script")
def test_a_frozen_executable_starts_itself(load, monkeypatch, tmp_path):
    executable = tmp_path / "tdfkit"
    executable.write_text(
        f"#!{sys.executable}\nimport sys\nsys.path[:0] = {sys.path!r}\nfrom tdfkit_cli.main import main\nmain()"
    )
    executable.chmod(0o755)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(executable))
    assert list(load({"units/a.lua": "return {a = {}}"}).index.loaded("unit")) == ["a"]


def test_a_load_that_was_stopped_is_tried_again_only_if_its_files_change(load, monkeypatch):
    monkeypatch.setattr(sandbox, "LIMITS", sandbox.LuaLimits(seconds=0.3))
    files = UNIT | {POST: "while true do end", "readme.txt": "old"}
    stopped = load(files)
    assert stopped.index.scripts.failed
    assert load(files | {"readme.txt": "new"}, twin=stopped).index.load is stopped.index.load
    monkeypatch.undo()
    assert not load(files | {POST: ""}, twin=stopped).index.scripts.failed
