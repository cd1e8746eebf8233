-- Lists the commands that the other scripts need and this user may not run. Redis
-- would refuse one half-way through a script, and keep what came before it.

local key, denied = KEYS[1], {}
for _, command in ipairs({
  { 'DEL', key }, { 'EXISTS', key }, { 'SET', key, '' }, { 'TIME' }, { 'UNLINK', key },
  { 'PERSIST', key }, { 'PEXPIREAT', key, '1' }, { 'PTTL', key },
  { 'HDEL', key, 'f' }, { 'HGET', key, 'f' }, { 'HGETALL', key }, { 'HINCRBY', key, 'f', '1' }, { 'HLEN', key },
  { 'HMGET', key, 'f' }, { 'HSET', key, 'f', '' }, { 'HSETNX', key, 'f', '' },
  { 'XADD', key, '*', 'f', '' }, { 'XLEN', key }, { 'XRANGE', key, '-', '+' }, { 'XREVRANGE', key, '+', '-' },
  { 'XTRIM', key, 'MINID', '1' }, { 'EVAL', '', '0' },
}) do
  if not redis.acl_check_cmd(unpack(command)) then
    table.insert(denied, command[1])
  end
end
return denied
