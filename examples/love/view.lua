-- A texture of a world, kept up to date by uploading only what changed.
local ffi = require("ffi")
local scree = require("scree")

-- LÖVE uploads a whole ImageData at a time, so a change is rounded out to one of a few sizes. The world's sides must
-- be multiples of this.
local GRAIN = 16

---@class View
---@field image love.Image
---@field uploaded integer Pixels, in all.
local View = {}
View.__index = View

---@param world ffi.cdata*
---@return View
function View.new(world)
    local bounds = scree.world_bounds(world)
    local image = love.graphics.newImage(love.image.newImageData(bounds.width, bounds.height))
    image:setFilter("nearest")
    return setmetatable({ world = world, bounds = bounds, image = image, patches = {}, uploaded = 0 }, View)
end

---@param change ffi.cdata*
function View:upload(change)
    local x, y = change.x - change.x % GRAIN, change.y - change.y % GRAIN
    local width = math.ceil((change.x + change.width - x) / GRAIN) * GRAIN
    local height = math.ceil((change.y + change.height - y) / GRAIN) * GRAIN
    local size = width * 1000 + height
    self.patches[size] = self.patches[size] or love.image.newImageData(width, height)
    local canvas = ffi.new("scree_canvas", { x, y, width, height }, self.patches[size]:getFFIPointer(), width * 4)
    canvas.straight_alpha = true
    scree.check(scree.world_render(self.world, canvas))
    self.image:replacePixels(self.patches[size], nil, 1, x, y)
    self.uploaded = self.uploaded + width * height
end

function View:update()
    local changes = ffi.new("scree_rect_list")
    scree.check(scree.world_take_changes(self.world, self.bounds, changes))
    for i = 0, changes.count - 1 do self:upload(changes.items[i]) end
end

return View
