-- A Commit that writes nothing.

local outcome, details = judge()
if take() == 'fence' and (outcome == COMMITTED or outcome == SEEN) then
  fence()
end
return result(outcome, details)
