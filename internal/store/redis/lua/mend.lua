-- Makes the lanes agree with one record, and returns 1 if they did not.
-- ARGV: the space, the name, a new stamp, and the last alarm that there can be.
local records, names, spaces, stamp = unpack(KEYS, 1, 4)
local space, name = ARGV[1], ARGV[2]
local member = space .. ' ' .. name

-- A record that Go takes for mangled has no alarm.
local version, lane, at = string.match(redis.call('HGET', records, name) or '', '^(%x+) (%d+) (%d+) ')
lane, at = tonumber(lane), tonumber(at)
if not version or #version ~= 16 or not string.find(version, '[^0]') or at == 0 or at > tonumber(ARGV[4]) then
  lane = nil
end

local mended = 0
for i, key in ipairs({unpack(KEYS, 5)}) do
  if lane ~= i - 1 then
    mended = mended + redis.call('ZREM', key, member)
  else
    mended = mended + redis.call('ZADD', key, 'CH', at, member)
  end
end
if mended == 0 then
  return 0
end
if redis.call('EXISTS', records) == 0 then
  redis.call('UNLINK', names)
  redis.call('SREM', spaces, space)
end
redis.call('SET', stamp, ARGV[3])
return 1
