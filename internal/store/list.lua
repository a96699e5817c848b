-- Returns name, packed record, name, ... for at most ARGV[3] names (all if it is
-- negative) from ARGV[1] up to, but not including, ARGV[2].
local records, names = KEYS[1], KEYS[2]
local found = redis.call('ZRANGEBYLEX', names, '[' .. ARGV[1], '(' .. ARGV[2], 'LIMIT', 0, ARGV[3])
local out, n = {}, 0
for first = 1, #found, 1000 do -- unpack is bounded by Lua's stack
  local values = redis.call('HMGET', records, unpack(found, first, math.min(first + 999, #found)))
  for i, packed in ipairs(values) do
    if packed then
      out[n + 1], out[n + 2] = found[first + i - 1], packed
      n = n + 2
    end
  end
end
return out
