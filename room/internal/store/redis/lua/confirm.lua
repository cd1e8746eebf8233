-- A Commit that writes nothing. Its answer ends with the node's place in the queue.

local outcome, details = judge()
if take() == 'fence' and (outcome == COMMITTED or outcome == SEEN) then
  fence()
end
local answer = result(outcome, details)
table.insert(answer, room.queue and place_in_queue(open_queue(room, now_ms()), node) or 0)
return answer
