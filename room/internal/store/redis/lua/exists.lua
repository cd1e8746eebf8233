-- Counts the keys that exist.

return { redis.call('EXISTS', unpack(KEYS)) }
