-- Edits the folder that Neovim was started in, as an author would. Its argument is the manual's set-up.

local function wait(what, holds)
  assert(vim.wait(30000, holds, 20), "never happened: " .. what)
end

local function move_to(text)
  vim.cmd("normal! gg0")
  assert(vim.fn.search("\\V" .. text, "ce") > 0, text)
end

local function ask(method)
  local client = vim.lsp.get_clients()[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  params.context = method == "references" and { includeDeclaration = true } or nil
  return client:request_sync("textDocument/" .. method, params, 30000, 0).result
end

local function labels(items, key)
  return vim.tbl_map(function(item) return item[key] end, items)
end

dofile(arg[1])
vim.lsp.config("clicker", { capabilities = { general = { positionEncodings = { arg[2] } } } })
vim.cmd("filetype on")
vim.cmd.edit("game.toml")
local seen = {}

wait("a mistake", function() return #vim.diagnostic.get(0) > 0 end)
local mistake = vim.diagnostic.get(0)[1]
seen.encoding = vim.lsp.get_clients()[1].offset_encoding
seen.marked = vim.api.nvim_buf_get_text(0, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, {})[1]
seen.message = mistake.message
move_to("stnad")
vim.lsp.buf.code_action({ apply = true })
wait("its fix", function() return #vim.diagnostic.get(0) == 0 end)

move_to("{= stand")
seen.hover = ask("hover").contents.value
seen.definition = vim.fs.basename(vim.uri_to_fname(ask("definition").uri))
seen.uses = #ask("references")
seen.outline = labels(ask("documentSymbol"), "name")
move_to("{= stand.c")
seen.completions = labels(ask("completion"), "label")

move_to("{= stand")
vim.lsp.buf.rename("kiosk")
wait("the new id", function() return vim.fn.search("kiosk", "nw") > 0 end)
vim.cmd("silent wall")
io.write(vim.json.encode(seen))
