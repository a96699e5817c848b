-- Begins or prolongs the scan ARGV[1] of a space for ARGV[2] milliseconds, or
-- ends it if that is 0. Returns 0 if another scan is under way.
-- The empty name, which no record has, keeps both keys and their expiry alive.
local before, gone = KEYS[1], KEYS[2]
local scan, millis = ARGV[1], ARGV[2]
local holder = redis.call('HGET', before, '')
if holder and holder ~= scan then
  return 0
end
if not holder or millis == '0' then
  -- As the first write, this also lets the rest through when Redis is full.
  redis.call('UNLINK', before, gone)
end
if millis == '0' then
  return 1
end
if not holder then
  redis.call('HSET', before, '', scan)
  redis.call('ZADD', gone, 0, '')
end
redis.call('PEXPIRE', before, millis)
redis.call('PEXPIRE', gone, millis)
return 1
