# `emit --standalone` copies these headers. So they include each other by file name, and have guards,
# which unlike `#pragma once` let two copies meet in one program.
vigil_component(monitor)
