-- reference.c, through LuaJIT's FFI.
local ffi = require("ffi")
local scree = require("scree")
local check = scree.check

local SIDE, STEPS, ROUNDS = 1024, 100, 15
local all = ffi.new("scree_rect", 0, 0, SIDE, SIDE)
local cells, crate = ffi.new("scree_material[?]", SIDE * SIDE), ffi.new("scree_material[?]", 32 * 32)
local pixels = ffi.new("uint32_t[?]", SIDE * SIDE)
local kinds, dice = { 2, 2, 3, 3, 4, 5, 0, 0, 0, 0 }, 1
for i = 0, SIDE * SIDE - 1 do
    dice = (dice * 75 + 74) % 65537
    cells[i] = kinds[dice % 10 + 1]
end

local least, started, hash = { math.huge, math.huge, math.huge }, 0, nil

---@param part integer
local function keep_least(part)
    local now = os.clock() * 1e6
    least[part], started = math.min(least[part], now - started), now
end

local def = scree.world_def_default()
def.seed = 7
for _ = 1, ROUNDS do
    local world, body = scree.create("world", def), ffi.new("scree_body")
    local stone = scree.world_material(world, "stone")
    for i = 0, 32 * 32 - 1 do crate[i] = stone end
    started = os.clock() * 1e6
    check(scree.world_write(world, all, cells, SIDE))
    check(scree.world_paint(world, scree.area_disc(500, 700, 90), stone, nil, nil))
    check(scree.world_explode(world, ffi.new("scree_blast", 500, 610, 40), nil))
    check(scree.body_create(world, ffi.new("scree_body_def", { 32, 32, crate }, { { 200, 300 }, 0 }), body, nil))
    keep_least(1)
    for step = 0, STEPS - 1 do
        check(scree.body_set_pose(world, body, { { 200 + step * 1.5, 300 }, step / 64 }))
        check(scree.world_step(world))
    end
    keep_least(2)
    for _ = 1, 10 do
        check(scree.world_render(world, ffi.new("scree_canvas", all, pixels, SIDE * 4)))
        keep_least(3)
    end
    hash = scree.world_hash(world)
    scree.world_destroy(world)
end
print(("%s %.0f %.0f %.0f"):format(bit.tohex(hash), unpack(least)))
