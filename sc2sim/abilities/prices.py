"""Checking and paying costs in minerals and gas, at the prices of the player's patch."""

from protocol.catalogue import PRODUCTS, Product
from sc2sim.engine.entities import SimPlayer
from sc2sim.engine.orders import require


def check_price(player: SimPlayer, product: Product, number: float = 1) -> None:
    if "free" not in player.cheats:
        product = _in_patch(player, product)
        require(player.minerals >= product.minerals * number, "NotEnoughMinerals")
        require(player.gas >= product.gas * number, "NotEnoughVespene")


def pay(player: SimPlayer, product: Product, number: float = 1) -> None:
    """A negative number is a refund."""
    if "free" not in player.cheats:
        product = _in_patch(player, product)
        minerals, gas = product.minerals * number, product.gas * number
        player.minerals -= minerals
        player.gas -= gas
        player.score.totals["spent_minerals"] += round(minerals)
        player.score.totals["spent_vespene"] += round(gas)


def _in_patch(player: SimPlayer, product: Product) -> Product:
    return player.patch.product(product.name) if product.name in PRODUCTS else product
