-- Gives up a node's place in line.

local now = now_ms()
local line = open_line(open_room(), now)
leave_line(line, take(), now)
save_line(line)
return {}
