-- Applies one commit, and returns 1; or 0 if an expected version does not hold.
-- ARGV: the space; then three lists, each led by its length: (name, version) to
-- expect, names to delete, and (name, packed record, lane, alarm) to put.
local records, names, spaces, receipt, stamp, before, gone = unpack(KEYS, 1, 7)
local lanes = {unpack(KEYS, 8)}
local space = ARGV[1]

local cursor = 1
local function arg()
  cursor = cursor + 1
  return ARGV[cursor]
end

local held = {}
local function stored(name)
  if held[name] == nil then
    held[name] = redis.call('HGET', records, name)
  end
  return held[name]
end

-- Both keys are rare, so one command rules them out.
local scanning = redis.call('EXISTS', receipt, before) > 0
if scanning and redis.call('EXISTS', receipt) == 1 then
  return 1 -- the client sends a commit again when its reply was lost
end

for _ = 1, tonumber(arg()) do
  local old = stored(arg())
  local want = arg()
  if (old and string.sub(old, 1, 17) or '') ~= want or old == '' then
    return 0
  end
end

-- retire silences what a name held, and keeps it for a scan that is under way.
local alarmed = false
local function retire(name, old)
  held[name] = nil
  if scanning then
    redis.call('HSETNX', before, name, old and '+' .. old or '-')
  end
  if not old then
    return
  end
  local lane, at = string.match(old, '^%x+ (%d+) (%d+) ')
  if at == '0' then
    return
  end
  local its = lane and lanes[lane + 1] -- a mangled record does not say
  for _, key in ipairs(its and {its} or lanes) do
    redis.call('ZREM', key, space .. ' ' .. name)
  end
  alarmed = true
end

-- Out of memory, Redis refuses a script's first write or none of them. Deletes
-- are never refused and go first, so a full store can still be cleared out.
local deletes = tonumber(arg())
for _ = 1, deletes do
  local name = arg()
  local old = stored(name)
  if redis.call('HDEL', records, name) == 1 then
    redis.call('ZREM', names, name)
    retire(name, old)
    if scanning then
      redis.call('ZADD', gone, 0, name)
    end
  end
end

local grew = false
for _ = 1, tonumber(arg()) do
  local name = arg()
  local old = stored(name)
  if redis.call('HSET', records, name, arg()) == 1 then
    redis.call('ZADD', names, 0, name)
    grew = true
  end
  retire(name, old)
  local lane = lanes[arg() + 1]
  local at = arg()
  if at ~= '0' then
    redis.call('ZADD', lane, at, space .. ' ' .. name)
    alarmed = true
  end
end

if grew then
  redis.call('SADD', spaces, space)
elseif deletes > 0 and redis.call('EXISTS', records) == 0 then
  redis.call('SREM', spaces, space)
end
if alarmed then
  redis.call('SET', stamp, receipt)
end
redis.call('SET', receipt, '', 'EX', 60)
return 1
