"""Where an index and the originals behind it live."""

from dataclasses import dataclass, field
from pathlib import Path

from data.index.store import Backend


@dataclass(frozen=True)
class Location:
    home: Path
    qdrant_url: str | None = None
    qdrant_api_key: str | None = field(default=None, repr=False)
    collection: str = "junbeop"

    def backend(self) -> Backend:
        # Imported on demand: qdrant_client alone takes over a second.
        if self.qdrant_url:
            from data.index.remote import RemoteBackend

            return RemoteBackend.connect(self.qdrant_url, self.qdrant_api_key, self.collection)
        from data.index.embedded import EmbeddedBackend

        return EmbeddedBackend(self.home / "index")
