import{a as o}from"./chunk-J3WIXDTP.js";import"./chunk-QI45MZ7O.js";import"./chunk-AEPZPC7J.js";export{o as Resume};
