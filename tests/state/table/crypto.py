"""The page's algorithms from another library, so that the protocol runs with no browser."""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

_signer = lru_cache(Ed25519PrivateKey.from_private_bytes)
_exchanger = lru_cache(X25519PrivateKey.from_private_bytes)


def signing_key(secret):
    return _signer(secret).public_key().public_bytes_raw()


def sign(secret, message):
    return _signer(secret).sign(message)


@lru_cache  # every seat checks the same message
def verify(public, message, signature):
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


def exchange_key(secret):
    return _exchanger(secret).public_key().public_bytes_raw()


def agree(secret, public):
    try:
        own = _exchanger(secret)
        return own.exchange(X25519PublicKey.from_public_bytes(public))
    except ValueError:
        return None


def encrypt(key, nonce, plain):
    return ChaCha20Poly1305(key).encrypt(nonce, plain, None)


def decrypt(key, nonce, sealed):
    try:
        return ChaCha20Poly1305(key).decrypt(nonce, sealed, None)
    except InvalidTag:
        return None
