"""The REST API. It holds no logic of its own: each route checks access and acts as the pages do."""
