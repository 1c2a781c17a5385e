#!/usr/bin/env python3
"""Times the command line on jobs of a usual size, and of ten times that.

    tests/bench/tenfold.py PROGRAM FOLDER [PATTERN]

It writes its inputs into FOLDER, and runs the jobs whose names match. Each figure is the whole
process's CPU time, the best of three. Peak memory comes from GNU time.
"""
import json
import os
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

SYS_LINE = bytes([11, 8, 10, 0, 158, *b"2061", 0, 0, 0])

# In a command, % is the size, 1 or 10, and a number in braces is multiplied by it.
JOBS = {
    "Open a cart of 5,400 characters": "check cart%.lua --frames 1",
    "The same, mended from a post": "check post%.lua --frames 1",
    "Its glossary": "params cart%.lua",
    "Golf it": "export cart%.lua --golf -o out.lua",
    "Export it as a page": "export cart%.lua -o cart%.html",
    "Open that page": "check cart%.html --frames 1",
    "Refuse 1.5 MB of code": "check endless%.lua",
    "Open 1,900 lines of 64tass": "check tass%.asm --frames 1",
    "The same for KickAssembler": "check kick%.asm --frames 1",
    "A 5 kB .prg with 1,000 labels": "check noise%.prg --frames 1",
    "A CharPad level of 100,000 cells": "check snow --attach scene=level%.ctm --frames 1",
    "A preset with 1,500 tweaks": "check tweaks%.json --frames 1",
    "A preset with 20,000 events": "check events%.json --frames 1",
    "Trace 1,000 steps with two watches": "trace steps%.lua --frame 3 --watch z --watch z*2",
    "Explain a pixel at frame 100 of the moon": "explain moon --frame {100} --pixel 64,64",
    "Paint 20 frames of the moon": "render moon --paint z --frames {20} -o out.idx",
    "Paint 20 frames of the snow": "render snow --paint x --frames {20} -o out.idx",
    "A GIF of 60 frames of the moon": "render moon --frames {60} --scale 3 -o out.gif",
    "The moon with the age overlay": "render moon --frames {60} --scale 3 --overlay age -o out.gif",
    "A GIF of 60 frames of the snow": "render snow --frames {60} --scale 3 -o out.gif",
    "The snow with the age overlay": "render snow --frames {60} --scale 3 --overlay age -o out.gif",
    "10 frames of the colonnade's beam": "render colonnade --frames {10} --overlay beam -o out.gif",
    "A PNG sheet of 20 frames": "render moon --frames {20} --scale 3 -o out.png",
    "An MP4 of 60 frames, with ffmpeg": "render moon --frames {60} --scale 2 -o out.mp4",
}


def cart(parts: int) -> str:
    functions = (f"""function part{i}(x,y)
 local r{i}=sin(t()*.{i % 9 + 1}+x/{i % 50 + 20})*{i % 30 + 3}
 if r{i}>{i % 7} then circ(x,y,r{i},{i % 15 + 1}) else pset(x+r{i},y,{i % 15 + 1}) end
 g{i}+=1
end
g{i}={i}
""" for i in range(parts))
    calls = (f" part{i}({i * 7 % 128},{i * 13 % 128})\n" for i in range(parts))
    return "".join([*functions, "function _draw()\n cls()\n", *calls, "end\n"])


def assembly(parts: int) -> str:
    """With no origin. Its labels have colons, so that any dialect takes it."""
    main = "start: sei\nframe: lda #251\nwait: cmp $d012\n bne wait\n jsr part0\n jmp frame\n"
    return main + "".join(f"""part{i}: ldx #{i % 200}
loop{i}: lda data{i},x
 adc #{i % 100}
 sta {0x400 + i % 900}
 dex
 bne loop{i}
 inc data{i}
 rts
data{i}: .byte 1,2,3,{i % 256}

""" for i in range(parts))


def level(width: int, height: int) -> bytes:
    """CharPad's version 5, with 200 chars and no tiles."""
    header = b"CTM\x05\0\1\2\3\0\0" + struct.pack("<HHBBHH", 199, 0, 1, 1, width, height)
    cells = b"".join(struct.pack("<H", random.randrange(200)) for _ in range(width * height))
    return header + random.randbytes(1600) + bytes(200) + cells


def inputs(size: int) -> dict[str, str | bytes]:
    random.seed(1)
    numbers = ",".join(str(random.randrange(128)) for _ in range(1500 * size))
    table = f"d={{{numbers}}}\nfunction _draw() cls() for i=1,200 do pset(d[i],d[i+1],7) end end\n"
    controls = "".join(f"p{i}={i % 100} --@ int 0..127\n" for i in range(100 * size))
    return {
        "cart%.lua": cart(38 * size),
        "post%.lua": f"Look at this:\n```lua\n{cart(38 * size)}```\n#pico8 #tweetcart\n",
        "table%.lua": table,
        "controls%.lua": controls + "function _draw() cls() pset(p0,p1,7) end\n",
        "endless%.lua": "x=sin(1)+2 pset(x,3,4)\n" * 65000 * size,
        "steps%.lua": f"function _draw() for i=1,{1000 * size} do z=i/7 pset(i,5,z) end end\n",
        "tass%.asm": f" *=$0801\n .byte {','.join(map(str, SYS_LINE))}\n{assembly(190 * size)}",
        "kick%.asm": f"BasicUpstart2(start)\n{assembly(190 * size)}",
        "noise%.prg": b"\x01\x08" + SYS_LINE + b"\x4c\x0d\x08" + random.randbytes(5000 * size),
        "noise%.lbl": "".join(f"al C:{0x810 + 5 * i:04x} .l{i}\n" for i in range(1000 * size)),
        "level%.ctm": level(400 * size, 250),
        "tweaks%.json": json.dumps({
            "format": 1, "effect": "table", "params": {f"n{i + 1}": 5 for i in range(1500 * size)},
            "source": {"machine": "pico8", "files": [{"name": "table.lua", "text": table}]}}),
        "events%.json": json.dumps({"format": 1, "effect": "moon", "events": [
            {"frame": i // 2 + 1, "kind": "mouse", "target": i % 2, "value": i % 128}
            for i in range(20000 * size)]}),
    }


def measure(program: Path, command: str, size: int, refused: bool) -> tuple[float, float]:
    """Gives CPU milliseconds and peak megabytes."""
    words = re.sub(r"\{(\d+)\}", lambda count: str(int(count[1]) * size), command)
    child = subprocess.Popen(["time", "-f", "%M", program, *words.replace("%", str(size)).split()],
                             stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    said = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) != int(refused):
        sys.exit(f"{command}: {said}")
    return 1000 * (usage.ru_utime + usage.ru_stime), int(said.split()[-1]) / 1024


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    program, folder = (Path(word).resolve() for word in sys.argv[1:3])
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    os.environ["XDG_DATA_HOME"] = str(folder)
    for size in (1, 10):
        for name, contents in inputs(size).items():
            data = contents.encode() if isinstance(contents, str) else contents
            Path(name.replace("%", str(size))).write_bytes(data)

    print("| Job | 1x | 10x | MB at 10x |\n|---|--:|--:|--:|")
    for name, command in JOBS.items():
        if not re.search("".join(sys.argv[3:]), name):
            continue
        usual, tenfold = (
            min(measure(program, command, size, name.startswith("Refuse")) for _ in range(3))
            for size in (1, 10))
        print(f"| {name} | {usual[0]:,.0f} | {tenfold[0]:,.0f} | {tenfold[1]:.0f} |", flush=True)


if __name__ == "__main__":
    main()
