---@param config table
function love.conf(config)
    config.window.title = "scree: 1-6 material, left paint, right explode"
    config.window.width, config.window.height = 1024, 576
    config.modules.audio, config.modules.sound = false, false
end
