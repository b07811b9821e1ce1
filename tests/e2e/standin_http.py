"""What the stand-ins for HTTP APIs share."""
import http.server
import json


class JsonHandler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def read_json(self):
        return json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")

    def send_whole(self, status, text, headers=None):
        self.send_response(status)
        for header in {**(headers or {}), "Content-Length": len(text)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    def start_stream(self):
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.close_connection = True

    def send_event(self, event):
        """One line of a stream, in two chunks, as a line may come."""
        line = json.dumps(event).encode() + b"\n"
        for part in line[:50], line[50:]:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(part), part))
