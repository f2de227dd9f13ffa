-- A cave to pour things into. Run it with ./run love.
local ffi = require("ffi")
local scree = require("scree")
local View = require("view")

local WIDTH, HEIGHT, ZOOM = 512, 288, 2
local BRUSHES = { "sand", "water", "oil", "fire", "wood", "air" }
local game = { brush = "sand", owed = 0 }

local function grow_cave()
    local def = scree.map_def_default()
    def.width, def.height = WIDTH / 8, HEIGHT / 8
    local map = scree.create("map", def)
    scree.check(scree.map_noise(map, 0.62, 3, nil))
    scree.check(scree.map_run(map, scree.automaton_default(), nil))
    scree.check(scree.world_stamp_map(game.world, map, 0, 0, 8, scree.AIR, scree.world_material(game.world, "stone")))
    scree.map_destroy(map)
end

---@param arguments string[]
function love.load(arguments)
    game.pool = scree.create("pool", scree.pool_def_default())
    local def = scree.world_def_default()
    def.width_cells, def.height_cells, def.executor = WIDTH, HEIGHT, scree.pool_executor(game.pool)
    game.world = scree.create("world", def)
    game.view = View.new(game.world)
    grow_cave()
    love.graphics.setBackgroundColor(18 / 255, 20 / 255, 28 / 255)
    if arguments[1] then dofile(arguments[1])(game, arguments[2]) end
end

---@param key string
function love.keypressed(key)
    game.brush = BRUSHES[tonumber(key) or 0] or game.brush
end

---@param x number
---@param y number
---@param button integer
function love.mousepressed(x, y, button)
    if button == 2 then scree.check(scree.world_explode(game.world, ffi.new("scree_blast", x / ZOOM, y / ZOOM, 24), nil)) end
end

---@param seconds number
function love.update(seconds)
    if love.mouse.isDown(1) then
        local brush = scree.area_disc(love.mouse.getX() / ZOOM, love.mouse.getY() / ZOOM, 5)
        scree.check(scree.world_paint(game.world, brush, scree.world_material(game.world, game.brush), nil, nil))
    end
    game.owed = math.min(game.owed + seconds * 60, 4)
    while game.owed >= 1 do
        scree.check(scree.world_step(game.world))
        game.owed = game.owed - 1
    end
    game.view:update()
end

function love.draw()
    love.graphics.draw(game.view.image, 0, 0, 0, ZOOM)
end

function love.quit()
    scree.world_destroy(game.world)
    scree.pool_destroy(game.pool)
end
