import{a as o}from"./chunk-52TPESK2.js";import"./chunk-53OKNSIX.js";import"./chunk-MTZK7JI7.js";export{o as TakeHomeDialog};
