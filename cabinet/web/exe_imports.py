"""The standard modules that the app uses, listed for `pyxel app2exe`. Nothing runs this file.

Pyxel bundles only the imports that it can find, and it cannot follow those that begin `cabinet.`.
"""

# ruff: noqa: F401

import abc
import array
import atexit
import base64
import binascii
import bisect
import collections
import collections.abc
import concurrent.futures
import contextlib
import csv
import ctypes
import dataclasses
import datetime
import difflib
import enum
import errno
import faulthandler
import filecmp
import functools
import gc
import heapq
import importlib
import importlib.resources
import inspect
import io
import itertools
import json
import logging
import lzma
import math
import multiprocessing
import multiprocessing.connection
import operator
import os
import pathlib
import pickle
import random
import re
import signal
import stat
import statistics
import string
import struct
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
import tomllib
import traceback
import types
import typing
import unicodedata
import urllib.parse
import zipfile
import zlib
