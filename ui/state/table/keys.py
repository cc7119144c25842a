"""A table's keys. Every cipher and signature is the library's, behind `Crypto`."""

import hmac
import secrets
from collections.abc import Mapping
from typing import Protocol

_NONCE = 12
_PUBLIC = 32
_PAIRS_KEPT = 40


class Crypto(Protocol):
    """Ed25519, X25519 and ChaCha20-Poly1305. A failure is None or False, never an exception."""

    def signing_key(self, secret: bytes) -> bytes: ...

    def sign(self, secret: bytes, message: bytes) -> bytes: ...

    def verify(self, public: bytes, message: bytes, signature: bytes) -> bool: ...

    def exchange_key(self, secret: bytes) -> bytes: ...

    def agree(self, secret: bytes, public: bytes) -> bytes | None: ...

    def encrypt(self, key: bytes, nonce: bytes, plain: bytes) -> bytes: ...

    def decrypt(self, key: bytes, nonce: bytes, sealed: bytes) -> bytes | None: ...


def new_secret() -> str:
    return secrets.token_hex(32)


def _derive(material: bytes, purpose: str) -> bytes:
    return hmac.digest(material, f"dicecall table {purpose}".encode(), "sha256")


def topic_of(gm: str) -> str:
    """Also the table's id. The GM's key cannot be worked out from it."""
    return _derive(bytes.fromhex(gm), "topic").hex()[:40]


def _private_keys(seed: str) -> tuple[bytes, bytes]:
    return _derive(bytes.fromhex(seed), "signing"), _derive(bytes.fromhex(seed), "exchange")


def identity_of(crypto: Crypto, seed: str) -> str:
    signing, exchange = _private_keys(seed)
    return (crypto.signing_key(signing) + crypto.exchange_key(exchange)).hex()


def roster_proof(seed: str, stamp: int, seats: Mapping[str, str]) -> str:
    """Only the GM's device can make it, and it can do so again after being restored."""
    return _derive(bytes.fromhex(seed), f"roster {stamp} {sorted(seats.items())}").hex()[:24]


def term_proof(seed: str, term: int) -> str:
    return _derive(bytes.fromhex(seed), f"term {term}").hex()[:16]


class Keys:
    """One device's keys at one table."""

    def __init__(self, crypto: Crypto, seed: str, gm: str) -> None:
        self._crypto, self._topic = crypto, topic_of(gm).encode()
        self._signing, self._exchange = _private_keys(seed)
        self._pairs: dict[str, bytes] = {}
        self.identity = identity_of(crypto, seed)
        self.cover = _derive(bytes.fromhex(gm), "cover")  # known to anyone who is invited

    def pair(self, other: str) -> bytes:
        """Known to this device and that one alone. A useless public key gives a useless key."""
        if other not in self._pairs:
            shared = self._crypto.agree(self._exchange, bytes.fromhex(other)[_PUBLIC:])
            both = "".join(sorted((self.identity, other)))
            key = _derive(shared, both) if shared else secrets.token_bytes(32)
            self._pairs = dict([*list(self._pairs.items())[-_PAIRS_KEPT:], (other, key)])
        return self._pairs[other]

    def sign(self, message: bytes) -> bytes:
        return self._crypto.sign(self._signing, self._topic + message)

    def is_from(self, identity: str, message: bytes, signature: bytes) -> bool:
        public = bytes.fromhex(identity)[:_PUBLIC]
        return self._crypto.verify(public, self._topic + message, signature)

    def seal(self, key: bytes, plain: bytes) -> bytes:
        nonce = secrets.token_bytes(_NONCE)
        return nonce + self._crypto.encrypt(key, nonce, plain)

    def unseal(self, key: bytes, sealed: bytes) -> bytes | None:
        if len(sealed) <= _NONCE:
            return None
        return self._crypto.decrypt(key, sealed[:_NONCE], sealed[_NONCE:])
