-- Gives up a node's place in the queue.

local now = now_ms()
local queue = open_queue(open_room(), now)
leave_queue(queue, take(), now)
save_queue(queue)
return {}
