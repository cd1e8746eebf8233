-- The calls that hold a family together. The first argument names one.

local calls = {}

-- A room in a newer format is never touched, and a damaged one is kept like any other.
local function stored_number(field)
  local stored = redis.pcall('HGET', ROOM, field)
  return type(stored) == 'string' and tonumber(stored) or 0
end

-- visit keeps a class as if it were used a given time from now.
function calls.visit()
  keep_alive(open_room(), now_ms() + tonumber(take()))
end

-- adopt takes away the expiry that an earlier release gave a group's keys.
function calls.adopt()
  if stored_number('format') <= FORMAT then
    for _, key in ipairs(KEYS) do
      redis.call('PERSIST', key)
    end
  end
end

-- expire deletes a group whose class has gone, if its own time has passed. A group that
-- has been restored since its class was looked for has a new time.
function calls.expire()
  if stored_number('format') > FORMAT or stored_number('expires') > now_ms() then
    fail('exists')
  end
  redis.call('UNLINK', unpack(KEYS))
  announce({ '' })
end

calls[take()]()
return {}
