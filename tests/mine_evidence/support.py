import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VIGIL = os.environ["VIGIL"]
sys.path += [str(ROOT / "examples/cruise"), str(ROOT / "bench/mine")]
