-- Applies one commit, and returns 1; or 0 if an expected version does not hold.
-- ARGV: the space; then three lists, each led by its length: (name, version) to
-- expect, names to delete, and (name, packed record, lane, alarm) to put.
local records, names, spaces, receipt = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local lanes = {unpack(KEYS, 5)}
local space = ARGV[1]

local cursor = 1
local function arg()
  cursor = cursor + 1
  return ARGV[cursor]
end

local function silence(member)
  for _, lane in ipairs(lanes) do
    redis.call('ZREM', lane, member)
  end
end

-- The client sends a commit again when its reply was lost.
if redis.call('EXISTS', receipt) == 1 then
  return 1
end

for _ = 1, tonumber(arg()) do
  local old = redis.call('HGET', records, arg())
  local want = arg()
  if (old and string.sub(old, 1, 17) or '') ~= want or old == '' then
    return 0
  end
end

-- Out of memory, Redis refuses a script's first write or none of them. Deletes
-- are never refused and go first, so a full store can still be cleared out.
local deletes = tonumber(arg())
for _ = 1, deletes do
  local name = arg()
  if redis.call('HDEL', records, name) == 1 then
    redis.call('ZREM', names, name)
    silence(space .. ' ' .. name)
  end
end

local grew = false
for _ = 1, tonumber(arg()) do
  local name = arg()
  local member = space .. ' ' .. name
  if redis.call('HSET', records, name, arg()) == 1 then
    redis.call('ZADD', names, 0, name)
    grew = true
  else
    silence(member)
  end
  local lane = lanes[arg() + 1]
  local at = arg()
  if at ~= '0' then
    redis.call('ZADD', lane, at, member)
  end
end

if grew then
  redis.call('SADD', spaces, space)
elseif deletes > 0 and redis.call('EXISTS', records) == 0 then
  redis.call('SREM', spaces, space)
end
redis.call('SET', receipt, '', 'EX', 60)
return 1
