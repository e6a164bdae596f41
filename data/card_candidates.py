"""Suggest words for the hint cards: WordNet's members of each category, commonest first.

    python data/card_candidates.py              # every card
    python data/card_candidates.py animal tree  # these cards

Needs NLTK's `wordnet` corpus. The output is for reading, not for pasting: see cards.md.
"""

import argparse
import re
import textwrap
from collections.abc import Iterator

from nltk.corpus import wordnet
from nltk.corpus.reader.wordnet import Synset
from wordfreq import zipf_frequency

from hexlab.words.cards import deck
from hexlab.words.lists import is_decent

RAREST_ZIPF = 2.3  # once in five million words

# The WordNet 3.0 senses under which to look. WordNet does not group things by where they are
# found, so a card such as "on a farm" takes the nearest kinds of thing.
ROOTS = {
    "animal": "animal.n.01",
    "at a party": "party.n.04 party_favor.n.01 gift.n.01",
    "at the beach": "beach.n.01 shore.n.01 swimsuit.n.01 seabird.n.01",
    "bird": "bird.n.01",
    "body part": "body_part.n.01",
    "building": "building.n.01 housing.n.01",
    "chemical element": "chemical_element.n.01",
    "colour": "color.n.01",
    "computer word": "computer.n.01 software.n.01 computer_science.n.01",
    "container": "container.n.01",
    "drink": "beverage.n.01",
    "feeling": "feeling.n.01",
    "flower": "flower.n.01",
    "food": "food.n.02 dish.n.02",
    "fruit": "edible_fruit.n.01",
    "furniture": "furniture.n.01",
    "gem or rock": "rock.n.02 gem.n.02 mineral.n.01",
    "herb or spice": "herb.n.02 spice.n.02",
    "hobby": "pastime.n.01 handicraft.n.02 outdoor_sport.n.01",
    "in a bathroom": "bathroom.n.01 toiletry.n.01 plumbing_fixture.n.01",
    "in a castle": "castle.n.02 fortification.n.01 armor.n.01",
    "in a classroom": "writing_implement.n.01 drafting_instrument.n.01 reference_book.n.01",
    "in a kitchen": "kitchen_utensil.n.01 kitchen_appliance.n.01 tableware.n.01",
    "in a pirate story": "pirate.n.02 sailing_vessel.n.01 sword.n.01",
    "in the sky": "celestial_body.n.01 aircraft.n.01 cloud.n.02",
    "insect or bug": "insect.n.01 arachnid.n.01 worm.n.01",
    "job": "professional.n.01 skilled_worker.n.01 employee.n.01 scientist.n.01",
    "landscape feature": "geological_formation.n.01 body_of_water.n.01",
    "material": "fabric.n.01 building_material.n.01 alloy.n.01 plastic.n.01",
    "maths word": "mathematics.n.01 number.n.02 mathematical_process.n.01",
    "music or dance style": "music_genre.n.01 dancing.n.01",
    "musical instrument": "musical_instrument.n.01",
    "mythical creature": "imaginary_being.n.01 spirit.n.04",
    "noise": "sound.n.04 utterance.n.01",
    "on a farm": "livestock.n.01 farm_building.n.01 farm_machine.n.01 domestic_fowl.n.01",
    "part of a house": "room.n.01 house.n.01",
    "sea creature": "fish.n.01 aquatic_mammal.n.01 mollusk.n.01 crustacean.n.01",
    "shape": "figure.n.06 solid.n.03 round_shape.n.01",
    "something to wear": "clothing.n.01 footwear.n.02 jewelry.n.01",
    "sport": "sport.n.01",
    "sports gear": "sports_equipment.n.01 sports_implement.n.01 game_equipment.n.01",
    "sweet treat": "sweet.n.03 dessert.n.01 cake.n.03 pastry.n.02",
    "tool": "tool.n.01",
    "toy or game": "plaything.n.01 game.n.01",
    "tree": "tree.n.01",
    "unit of measure": "unit_of_measurement.n.01 time_unit.n.01",
    "vegetable": "vegetable.n.01",
    "vehicle": "vehicle.n.01",
    "way to move": "travel.v.01",
    "weather": "atmospheric_phenomenon.n.01",
}


def senses_under(root: Synset) -> Iterator[Synset]:
    """A sense's kinds at any depth, its parts, and the terms of which it is the topic."""
    yield from root.closure(Synset.hyponyms)
    yield from root.part_meronyms()
    yield from root.in_topic_domains()


def candidates(card: str) -> list[str]:
    """The playable words that WordNet offers for a card, commonest first."""
    words = {
        word
        for root in ROOTS[card].split()
        for sense in senses_under(wordnet.synset(root))
        for word in sense.lemma_names()
        if re.fullmatch("[a-z]{2,10}", word) and is_decent(word)
    }
    zipf = {word: zipf_frequency(word, "en") for word in words}
    return sorted((w for w in words if zipf[w] >= RAREST_ZIPF), key=lambda w: (-zipf[w], w))


def main() -> None:
    parser = argparse.ArgumentParser(description="List WordNet's candidates that a card lacks.")
    parser.add_argument("cards", nargs="*", metavar="card", help="a card's name; default: all")
    cards = parser.parse_args().cards or list(ROOTS)
    if unknown := [card for card in cards if card not in ROOTS]:
        parser.error(f"no card is called {unknown[0]!r}. Choose from: {', '.join(ROOTS)}")

    offered = kept = 0
    for card in cards:
        words = candidates(card)
        others = [word for word in words if word not in deck().get(card, ())]
        offered += len(words)
        kept += len(words) - len(others)
        print(f"[{card}]", textwrap.fill(" ".join(others), 100), "", sep="\n")
    print(f"# {kept} of {offered} candidates are on their card; the others are above.")


if __name__ == "__main__":
    main()
