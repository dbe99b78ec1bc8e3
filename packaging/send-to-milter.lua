-- Plays an MTA for miltertest: gives the mail in `file` to the milter at `socket`.
-- luacheck: read globals mt socket file sender recipient SMFIR_CONTINUE

local function check(failure)
  if failure ~= nil then
    io.stderr:write("miltertest: ", failure, "\n")
    os.exit(1)
  end
end

local input = assert(io.open(file))
local header, body = input:read("*a"):match("^(.-\n)\n(.*)$")
input:close()

local connection = mt.connect(socket)
if connection == nil then check("cannot connect to " .. socket) end
check(mt.conninfo(connection, "localhost", "127.0.0.1"))
check(mt.helo(connection, "mail.example.org"))
check(mt.mailfrom(connection, sender))
check(mt.rcptto(connection, recipient))
for name, value in header:gsub("\n[ \t]+", " "):gmatch("([^:\n]+): *([^\n]*)\n") do
  check(mt.header(connection, name, value))
end
check(mt.eoh(connection))
check(mt.bodystring(connection, (body:gsub("\n", "\r\n"))))
check(mt.eom(connection))
if mt.getreply(connection) ~= SMFIR_CONTINUE then check("the milter did not take " .. file) end
mt.disconnect(connection)
