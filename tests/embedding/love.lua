-- Plays the LÖVE example, then checks a screenshot against the whole world drawn afresh, and saves it.
local ffi = require("ffi")
local scree = require("scree")

local FRAMES = 240

-- The screen's blending rounds in its own way.
local function is_close(one, other)
    for shift = 0, 16, 8 do
        if math.abs(bit.band(bit.rshift(one, shift), 255) - bit.band(bit.rshift(other, shift), 255)) > 2 then return false end
    end
    return true
end

local function judge(game, shot, path)
    local file = assert(io.open(path, "wb"))
    file:write(shot:encode("png"):getString())
    file:close()
    local bounds = scree.world_bounds(game.world)
    local pixels, counts = ffi.new("uint32_t[?]", bounds.width * bounds.height), ffi.new("uint64_t[?]", scree.MAX_MATERIALS)
    scree.check(scree.world_render(game.world, ffi.new("scree_canvas", bounds, pixels, bounds.width * 4)))
    local shown = ffi.cast("uint32_t *", shot:getFFIPointer())
    for y = 0, bounds.height - 1 do
        for x = 0, bounds.width - 1 do
            local close = is_close(shown[(y * shot:getWidth() + x) * 2], pixels[y * bounds.width + x])
            assert(close, ("the screen is wrong at %d, %d"):format(x, y))
        end
    end
    scree.check(scree.world_count(game.world, bounds, counts))
    for _, name in ipairs({ "sand", "water", "gravel" }) do
        assert(counts[scree.world_material(game.world, name)] > 20, "there is no " .. name)
    end
    local share = game.view.uploaded / FRAMES / bounds.width / bounds.height
    assert(share < 0.35, "it uploaded " .. share .. " of the pixels")
    love.event.quit(0)
end

return function(game, path)
    local update, frame = love.update, 0
    function love.errorhandler(message)
        io.stderr:write(message, "\n")
        os.exit(1)
    end
    love.mouse.isDown = function() return frame < 150 end
    love.mouse.getX = function() return frame < 75 and 300 or 700 end
    love.mouse.getY = function() return 150 end
    function love.update()
        frame = frame + 1
        if frame == 75 then love.keypressed("2") end
        if frame == 200 then love.mousepressed(500, 500, 2) end
        update(1 / 60)
        if frame == FRAMES then love.graphics.captureScreenshot(function(shot) judge(game, shot, path) end) end
    end
end
