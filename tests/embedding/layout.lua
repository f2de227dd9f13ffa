-- Holds LuaJIT's idea of each struct and constant to the C compiler's, and looks up every function.
local ffi = require("ffi")
local scree = require("scree")
local count = 0
for line in io.lines("bindings/layout.txt") do
    local kind, name, field, value = line:match("^(%a+) (%S+) ?(%S-) (%-?%d+)$")
    local found = kind == "size" and ffi.sizeof(name) or kind == "offset" and ffi.offsetof(name, field) or scree[name]
    assert(found == tonumber(value), line)
    count = count + 1
end
local files = scree.open_io()
for name in require("scree_declarations"):gmatch("\n%a[%w_ ]-%*?(scree_[%w_]+)%(") do
    assert(name:match("_fn$") or files[name])
    count = count + 1
end
assert(count > 500)
assert(select(2, pcall(scree.create, "world", ffi.new("scree_world_def"))):match("at least 1x1"))
