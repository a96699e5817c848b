-- Returns name, packed record, name, ... for at most ARGV[3] records (all if it
-- is negative) from the name ARGV[1] up to, but not including, ARGV[2]. It
-- leaves out the first ARGV[4].
local records, names = KEYS[1], KEYS[2]
local from, to, limit = '[' .. ARGV[1], '(' .. ARGV[2], tonumber(ARGV[3])
if tonumber(ARGV[4]) > 0 then
  -- LIMIT would walk the names that it skips; a rank is found at once.
  local rank = redis.call('ZLEXCOUNT', names, '-', '(' .. ARGV[1]) + ARGV[4]
  local first = redis.call('ZRANGE', names, rank, rank)[1]
  if not first then
    return {}
  end
  from = '[' .. first
end
local out, n = {}, 0
local want = 0
while n ~= 2 * limit do
  -- Lua's stack bounds unpack. Only names without records cause a second small page.
  want = (limit < 0 or want > 0) and 1000 or math.min(limit, 1000)
  local found = redis.call('ZRANGEBYLEX', names, from, to, 'LIMIT', 0, want)
  if #found == 0 then
    break
  end
  for i, packed in ipairs(redis.call('HMGET', records, unpack(found))) do
    if not packed then
      redis.pcall('ZREM', names, found[i]) -- its record was evicted or deleted by hand
    elseif n ~= 2 * limit then
      out[n + 1], out[n + 2] = found[i], packed
      n = n + 2
    end
  end
  if #found < want then
    break
  end
  from = '(' .. found[#found]
end
return out
