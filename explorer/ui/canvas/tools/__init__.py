"""What the left mouse button does on the canvas."""

from explorer.ui.canvas.tools.draw import DrawTool
from explorer.ui.canvas.tools.select import SelectTool
from explorer.ui.canvas.tools.strokes import EraseTool, PaintTool
from explorer.ui.canvas.tools.tool import Tool

TOOLS: dict[str, type[Tool]] = {
    "draw": DrawTool,
    "select": SelectTool,
    "paint": PaintTool,
    "erase": EraseTool,
}
