-- A Commit that writes nothing. Its answer ends with the node's place in line.

local outcome, details = judge()
if take() == 'fence' and (outcome == COMMITTED or outcome == SEEN) then
  fence()
end
local answer = result(outcome, details)
table.insert(answer, room.line and place_in_line(open_line(room, now_ms()), node) or 0)
return answer
