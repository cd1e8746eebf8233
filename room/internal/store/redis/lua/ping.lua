-- Makes a write that leaves nothing behind.

redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
return {}
