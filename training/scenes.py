"""Composes pictures of hands: solid tiles on a table, seen through a camera."""

import io
from collections import defaultdict
from random import Random

import cv2
import numpy as np
from PIL import Image

from rules.photos.vision.frames import Floats, Frame, Pixels, cut, rotation
from training import clutter, faces
from training.artwork import Artwork
from training.layouts import NAMES, Piece, lay_out
from training.photos import Photo, Tile, rarity

SIZE = (704, 416)
NOBODY = 255  # The owner of a pixel that no tile covers.
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
BACKS = [(230, 170, 40), (225, 130, 30), (30, 130, 70), (40, 100, 200), (110, 170, 220),
         (190, 40, 130), (170, 30, 40), (190, 150, 90), (30, 30, 35), (60, 170, 150)]  # fmt: skip
CLOTHS = [(20, 90, 60), (60, 140, 70), (10, 50, 35), (30, 60, 130), (20, 110, 120), (110, 30, 35),
          (150, 105, 60), (200, 170, 120), (215, 215, 210), (120, 120, 120),
          (25, 25, 25)]  # fmt: skip


def compose(art: Artwork, photos: list[Photo], count: int, random: Random) -> list[Photo]:
    """Scenes of rendered faces, and of faces and backgrounds cut from the photographs."""
    real, grounds = _cuttings(photos, random)
    scenes = []
    for number in range(count):
        if number % 50 == 0:
            drawn = {name: [faces.render(art, name, random) for _ in range(20)] for name in NAMES}
        from_photos = bool(real) and random.random() < 0.2
        scene = Scene(random)
        scene.table(art, grounds)
        scenes.append(scene.photo(real if from_photos else drawn, from_photos))
    return scenes


def _cuttings(photos: list[Photo], random: Random) -> tuple[dict[str, list[Pixels]], list[Pixels]]:
    real, grounds = defaultdict(list), []
    for photo in random.choices(photos, rarity(photos), k=1200) if photos else []:
        for tile in photo.tiles:
            width, height = np.linalg.norm(tile.frame.axes, axis=0)
            if (photo.one_row and 14 < width < height) or width * 1.25 < height < width * 1.7:
                face = cut(photo.picture, tile.frame.changed(np.eye(2) * 0.94), faces.FACE_SIZE)
                white = np.percentile(face[::3, ::3], 75, axis=(0, 1))
                face = np.minimum(face * (255 / np.maximum(white, 1)), 255).astype(np.uint8)
                if face[[0, -1]].mean() > 225 and face[:, [0, -1]].mean() > 225:
                    real[tile.name].append(face)
        # Discards are not labelled, but they lie beyond the hand.
        bottom = max(t.frame.centre[1] + np.abs(t.frame.axes[1]).sum() * 2 for t in photo.tiles)
        if bottom < photo.picture.height * 0.8:
            grounds.append(np.asarray(photo.picture)[int(bottom) :].copy())
    if real:
        real |= {f"0{suit}": [_reddened(face) for face in real[f"5{suit}"]] for suit in "mps"}
    return real, grounds


def _reddened(face: Pixels) -> Pixels:
    ink = 255 - face.min(axis=2, keepdims=True)
    return (255 - ink * np.array([0.25, 0.97, 0.95])).astype(np.uint8)


class Scene:
    def __init__(self, random: Random) -> None:
        self.random, between = random, random.uniform
        self.height, self.depth = between(1.24, 1.45), between(0.5, 0.85)
        self.standing = random.random() < 0.3
        tilt = between(0.65, 1.25) if self.standing else between(0, 1) * between(0.4, 1.05)
        self.pieces = lay_out(random, self.height, standing=self.standing)
        self.view = _about(0, tilt) @ _about(2, random.gauss(0, 0.17))
        self.distance = between(13, 34)
        self.eye = self.view[2] * self.distance
        self.scale, self.shift = 1.0, np.zeros(2)
        hand = self.project(np.array([(p.x, p.y, 0.5) for p in self.pieces if p.in_hand]))
        self.scale = min(SIZE[0] * between(0.76, 0.95) / np.ptp(hand[:, 0]), 60)
        middle = (hand.min(axis=0) + hand.max(axis=0)) / 2
        self.shift = np.array(SIZE) * (0.5, between(0.55, 0.75)) - middle * self.scale
        yellow = random.choice([between(0, 0.1), between(0, 0.2), between(0, 0.45)])
        self.body = np.array([1, 1 - yellow * 0.3, 1 - yellow]) * between(185, 250)
        self.back = np.clip(np.add(random.choice(BACKS), self.jitter(18)), 0, 255)
        self.layer = random.choice([0, between(0.15, 0.45), between(0.15, 0.45)])
        self.light = np.array([between(-0.25, 0.25), between(-0.3, 0.2), between(0, 0.3)])
        self.seam, self.rim = between(0.3, 0.95), _rim(between(2, 9))
        self.page = np.zeros((*SIZE[::-1], 3), np.uint8)
        self.owners = np.full(SIZE[::-1], NOBODY, np.uint8)
        self.things: list[Frame] = []

    def jitter(self, spread: float) -> Floats:
        return np.array([self.random.gauss(0, spread) for _ in range(3)])

    def project(self, points: Floats) -> Floats:
        seen = points @ self.view.T
        nearness = self.distance / (self.distance - seen[:, 2:])
        return seen[:, :2] * (1, -1) * nearness * self.scale + self.shift

    def photo(self, pool: dict[str, list[Pixels]], real: bool) -> Photo:
        self.pieces.sort(key=lambda p: (p.level, -np.hypot(p.x - self.eye[0], p.y - self.eye[1])))
        drawn = [self.piece(number, piece, pool) for number, piece in enumerate(self.pieces)]
        tiles, blanks = [], []
        for number, (piece, (face, others)) in enumerate(zip(self.pieces, drawn, strict=True)):
            blanks += [side for side in others if self.shown(side, number) == 1]
            if face and (piece.in_hand or piece.name != "back") and self.shown(face, number):
                hidden = self.shown(face, number) < 0.8
                tiles.append(Tile(piece.name, face, piece.in_hand, not real, hidden))
        things = [frame for frame in self.things if self.shown(frame, NOBODY) == 1]
        return Photo(self.developed(), tiles, rendered=True, blanks=blanks, things=things)

    def shown(self, frame: Frame, number: int) -> float:
        points = (frame.centre + CORNERS * 0.6 @ frame.axes.T).astype(int).tolist()
        inside = [(y, x) for x, y in points if 0 <= x < SIZE[0] and 0 <= y < SIZE[1]]
        return sum(self.owners[point] == number for point in inside) / 4

    def table(self, art: Artwork, grounds: list[Pixels]) -> None:
        random = self.random
        if grounds and random.random() < 0.45:
            ground = random.choice(grounds)[:: random.choice([1, -1]), :: random.choice([1, -1])]
            self.page = cv2.resize(ground[..., random.choice([[0, 1, 2], [2, 1, 0]])], SIZE)
        else:
            self.page[:] = np.clip(random.choice(CLOTHS) + self.jitter(12), 0, 255)
        for _ in range(random.choice([0, 1, 3, 8])):  # Racks, cards, counters and printing.
            colour = (random.choice(CLOTHS + BACKS) + self.jitter(15)).tolist()
            x, y = random.randrange(SIZE[0]), random.randrange(SIZE[1])
            size = (random.choice([25, 70, 900]), random.uniform(6, 90))
            box = cv2.boxPoints(((x, y), size, random.gauss(0, 15))).astype(np.int32)
            if (kind := random.random()) < 0.5:
                cv2.fillConvexPoly(self.page, box, colour, cv2.LINE_AA)
            elif kind < 0.75:
                cv2.circle(self.page, (x, y), random.randint(6, 35), colour, random.choice([-1, 3]))
            else:
                text = "".join(random.choices("MAHJONGeast0123456789 ", k=10))
                cv2.putText(self.page, text, (x, y), 2, random.uniform(0.5, 2), colour, 2)
        for _ in range(random.choice([0, 1, 1, 2])):
            self.things += clutter.add(self.page, art, random)
        shadow = np.zeros(SIZE[::-1], np.uint8)
        for piece in self.pieces:
            foot = np.column_stack([CORNERS * 0.62 + (piece.x, piece.y), np.zeros(4)]) - self.light
            cv2.fillConvexPoly(shadow, self.project(foot).astype(np.int32), random.randint(70, 90))
        shadow = cv2.cvtColor(255 - cv2.blur(shadow, (9, 9)), cv2.COLOR_GRAY2RGB)
        self.page = cv2.multiply(self.page, shadow, scale=1 / 255)

    def piece(
        self, number: int, piece: Piece, pool: dict[str, list[Pixels]]
    ) -> tuple[Frame | None, list[Frame]]:
        """Draws a tile, and gives the frames of its face and of its other sides that show."""
        pose = (
            _about(2, -piece.turn) @ _about(0, -np.pi / 2 * piece.standing) @ _about(2, piece.spin)
        )
        half = np.array([0.495, self.height / 2 - 0.005, self.depth / 2])
        lift = half[1] if piece.standing else half[2] * (1 + 2 * piece.level)
        centre, edges = np.array([piece.x, piece.y, lift]), (pose * half).T
        face, others = None, []
        for axis, sign in [(0, 1), (0, -1), (1, 1), (1, -1), (2, -1), (2, 1)]:
            middle, normal = centre + edges[axis] * sign, pose[:, axis] * sign
            if normal @ (self.eye - middle) <= 0:
                continue
            right, down = (edges[0], -edges[1]) if axis == 2 else (edges[1 - axis], -edges[2])
            quad = self.project(middle + CORNERS @ (right, down))
            if (quad.max(axis=0) < 2).any() or (quad.min(axis=0) > np.subtract(SIZE, 2)).any():
                continue
            frame = Frame(quad.mean(axis=0) + 0.5, quad.T @ CORNERS / 4)
            shade = 0.8 + normal @ self.light + self.random.gauss(0, 0.012)
            cv2.fillConvexPoly(self.owners, quad.astype(np.int32), number)
            if axis < 2:
                self.side(quad, shade, inverted=piece.name == "back")
            elif sign < 0 or piece.name == "back":
                self.face(quad, np.full((88, 66, 3), 255, np.uint8), self.back * (shade + 0.1))
            else:
                self.face(
                    quad, self.random.choice(pool[piece.name]), self.body * max(shade + 0.1, 0.8)
                )
            if (axis, sign) == (2, 1):
                face = frame
            elif axis < 2 and abs(np.linalg.det(frame.axes)) > 60:
                others.append(frame)
        return face, others

    def fill(self, quad: Floats, colour: Floats) -> None:
        cv2.fillConvexPoly(self.page, (quad * 16).astype(np.int32), colour.tolist(), cv2.LINE_AA, 4)

    def side(self, quad: Floats, shade: float, *, inverted: bool) -> None:
        quad = quad[::-1] if inverted else quad
        self.fill(quad, self.body * shade)
        if self.layer:
            edge = quad[[3, 2]] + (quad[[0, 1]] - quad[[3, 2]]) * self.layer
            self.fill(np.vstack([edge, quad[2:]]), self.back * shade)
        ends = (quad[[[0, 3], [1, 2]]] * 16).astype(np.int32)
        colour = (self.body * shade * self.seam).tolist()
        cv2.polylines(self.page, ends, False, colour, 1, cv2.LINE_AA, 4)

    def face(self, quad: Floats, ink: Pixels, colour: Floats) -> None:
        painted = (ink * (1 - self.rim * (1 - self.seam)) * (colour / 255).astype("f")).clip(0, 255)
        small = (np.linalg.norm(quad[[1, 3]] - quad[0], axis=1) * 1.2).clip(4, faces.FACE_SIZE)
        painted = cv2.resize(painted, small.astype(int), interpolation=cv2.INTER_AREA)
        source = (CORNERS + 1) / 2 * small.astype(int) - 0.5
        low = np.maximum(quad.min(axis=0), 0).astype(int)
        high = np.minimum(quad.max(axis=0) + 2, SIZE).astype(int)
        matrix = cv2.getPerspectiveTransform(source.astype("f"), (quad - low).astype("f"))
        cover = cv2.warpPerspective(np.ones(painted.shape[:2], "f"), matrix, high - low)[..., None]
        area = self.page[low[1] : high[1], low[0] : high[0]]
        area[:] = area * (1 - cover) + cv2.warpPerspective(painted, matrix, high - low)

    def developed(self) -> Image.Image:
        """Uneven light, hard shadows, glare, blur and compression."""
        random, small = self.random, (SIZE[0] // 4, SIZE[1] // 4)
        light = 1 + faces.noise(random, small, 3) * random.uniform(0, 0.12)
        if random.random() < 0.35:
            light *= 1 - np.clip(faces.noise(random, small, 4) * 6 - 2, 0, 1) * random.uniform(
                0.2, 0.5
            )
        glare = np.clip(faces.noise(random, small, 12) - 1, 0, 1) * random.choice([0, 0, 0.45])
        glare += faces.noise(random, small, 100) * random.uniform(0, 0.012)
        gain, offset = (cv2.resize(part, SIZE)[..., None] for part in (light * (1 - glare), glare))
        page = cv2.GaussianBlur(self.page, (0, 0), random.uniform(0.2, 0.75)) * gain + offset * 255
        file = io.BytesIO()
        Image.fromarray(page.clip(0, 255).astype(np.uint8)).save(
            file, "JPEG", quality=random.randint(50, 95)
        )
        return Image.open(file).convert("RGB")


def _about(axis: int, angle: float) -> Floats:
    matrix, plane = np.eye(3), [other for other in range(3) if other != axis]
    matrix[np.ix_(plane, plane)] = rotation(-angle)
    return matrix


def _rim(radius: float) -> Floats:
    """How much the rounded edge darkens each pixel of a face."""
    width, height = faces.FACE_SIZE
    y, x = np.abs(np.indices((height, width)) - np.reshape([height - 1, width - 1], (2, 1, 1)) / 2)
    beyond = np.hypot((x - width / 2 + radius).clip(0), (y - height / 2 + radius).clip(0))
    return np.clip((beyond - radius + 2.5) / 2.5, 0, 1.2)[..., None].astype("f")
