-- Returns the packed records of the names in ARGV from the second on, as they
-- were when the scan began, and false for a name that had none. It stops early
-- once it has more than ARGV[1] bytes.
local records, before = KEYS[1], KEYS[2]
local room = tonumber(ARGV[1])
local changed = redis.call('HLEN', before) > 1 -- one field names the scan
local out = {}
for first = 2, #ARGV, 16 do
  local names = {unpack(ARGV, first, math.min(first + 15, #ARGV))}
  local olds = changed and redis.call('HMGET', before, unpack(names)) or {}
  for i, packed in ipairs(redis.call('HMGET', records, unpack(names))) do
    if olds[i] then
      packed = olds[i] ~= '-' and string.sub(olds[i], 2)
    end
    out[#out + 1] = packed
    room = room - (packed and #packed or 0)
  end
  if room < 0 then
    break
  end
end
return out
