-- scree for LuaJIT. Every C name works as it is, and without its prefix: scree.world_step, scree.OK.
-- Never give it a Lua function for a rule, a job or a generator, since those are called on other threads.
local ffi = require("ffi")
ffi.cdef(require((...):gsub("scree$", "scree_declarations"), nil))

---@param name string
---@return table
local function open(name)
    local library = ffi.load(name)
    return setmetatable({}, {
        __index = function(found, key)
            local prefix = key:lower():match("^scree_") and "" or key:match("^%u") and "SCREE_" or "scree_"
            found[key] = library[prefix .. key]
            return found[key]
        end,
    })
end

local scree = open("scree")

--- Raises an error, with the cause from the scree_error that the call was given, or else the thread's own.
---@param status integer
---@param cause ffi.cdata*?
function scree.check(status, cause)
    if status ~= scree.OK then error(ffi.string((cause or scree.last_error()).message), 2) end
end

--- Calls a function such as scree.world_create, and gives what it made. The caller destroys that.
---@param kind "world"|"pool"|"map"|"materials"
---@param def ffi.cdata*
---@return ffi.cdata*
function scree.create(kind, def)
    local made, cause = ffi.new("scree_" .. kind .. " *[1]"), ffi.new("scree_error")
    scree.check(scree[kind .. "_create"](def, made, cause), cause)
    return made[0]
end

--- The calls of libscree-io.
---@return table
function scree.open_io()
    return open("scree-io")
end

return scree
