"""Who is here: sessions, rights, chat, bodies and seats."""
