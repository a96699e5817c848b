-- Returns name, packed record, name, ... for a whole space, or false if it has
-- more than ARGV[1] records or ARGV[2] bytes.
local records = KEYS[1]
if redis.call('HLEN', records) > tonumber(ARGV[1]) then
  return false
end
local names, room = redis.call('HKEYS', records), tonumber(ARGV[2])
local out = {}
for first = 1, #names, 16 do
  for i, packed in ipairs(redis.call('HMGET', records, unpack(names, first, math.min(first + 15, #names)))) do
    out[#out + 1] = names[first + i - 1]
    out[#out + 1] = packed
    room = room - #packed
  end
  if room < 0 then
    return false
  end
end
return out
