-- A room may be replaced always ("replace"), never (""), or at one head ("at:ID").
local function may_replace(over)
  local id = redis.pcall('HGET', ROOM, 'id')
  return over == 'replace' or over == 'at:' .. (type(id) == 'string' and id or '')
end

