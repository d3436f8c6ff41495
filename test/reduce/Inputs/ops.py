"""usage: python ops.py FILE LIMIT. Fails if FILE, in generic form, has more than LIMIT ops."""

import re
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text()
count = len(re.findall(r'^\s*(%\S+ = )?"\w+\.[\w.]+"\(', text, re.MULTILINE))
if not 0 < count <= int(sys.argv[2]):
    sys.exit(f"{count} ops in:\n{text}")
