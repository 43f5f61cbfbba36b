from gofish_plugin.cli import app

app(prog_name="gofish")
